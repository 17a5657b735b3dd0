package io.etcdadmission.policy;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.etcdoperator.EtcdOperatorForm;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms that this release knows. */
@Internal
public final class Forms {
    public static final List<Form> ALL = List.of(KstoneForm.FORM, EtcdOperatorForm.FORM);
    public static final List<Form> DEFAULT = List.of(KstoneForm.FORM);

    /** What a user may write in a list of forms. */
    public static final List<String> CHOICES = Stream.concat(ALL.stream().map(Form::name), Stream.of("all"))
            .distinct()
            .toList();

    private Forms() {}

    /** Returns the forms with these names, which are {@link #CHOICES} in any order. */
    public static List<Form> named(Collection<String> names) {
        return ALL.stream()
                .filter(form -> names.contains("all") || names.contains(form.name()))
                .toList();
    }

    /** Finds a form by a name such as {@code etcdclusters.operator.etcd.io}. */
    public static Optional<Form> withResource(List<Form> forms, String qualifiedResource) {
        return forms.stream()
                .filter(form -> form.kind().qualifiedResource().equals(qualifiedResource))
                .findFirst();
    }

    public static Optional<Form> find(List<Form> forms, String apiVersion, String kind) {
        return forms.stream().filter(form -> form.kind().is(apiVersion, kind)).findFirst();
    }

    /** Names the forms' kinds, as in "EtcdCluster of etcd.tkestack.io or EtcdCluster of operator.etcd.io". */
    public static String describe(List<Form> forms) {
        return forms.stream().map(form -> form.kind().toString()).collect(joining(" or "));
    }
}

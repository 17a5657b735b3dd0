package io.etcdadmission.policy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.configfile.ConfigFileForm;
import io.etcdadmission.forms.configfile.VariableFileForm;
import io.etcdadmission.forms.distribution.Distributions;
import io.etcdadmission.forms.etcdoperator.EtcdOperatorForm;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.forms.kubeadm.KubeadmForm;
import io.etcdadmission.forms.workload.WorkloadForm;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms that this release knows. */
public final class Forms {
    public static final List<Form> ALL = Stream.of(
                    List.<Form>of(KstoneForm.FORM, EtcdOperatorForm.FORM),
                    WorkloadForm.ALL,
                    KubeadmForm.ALL,
                    List.<Form>of(ConfigFileForm.FORM, VariableFileForm.FORM),
                    Distributions.forms())
            .flatMap(List::stream)
            .toList();

    /** What a user may write in a list of forms. */
    public static final List<String> CHOICES =
            Stream.concat(namesOf(ALL).stream(), Stream.of("all")).toList();

    private Forms() {}

    /** Returns the forms with these names, which are {@link #CHOICES} in any order. */
    public static List<Form> named(Collection<String> names) {
        return ALL.stream()
                .filter(form -> names.contains("all") || names.contains(form.name()))
                .toList();
    }

    public static List<String> namesOf(List<Form> forms) {
        return forms.stream().map(Form::name).distinct().toList();
    }

    /** The forms whose documents are objects in a cluster. */
    public static List<Form> inClusters(List<Form> forms) {
        return forms.stream().filter(form -> form.kind().isInClusters()).toList();
    }

    /** The forms whose kind is made for etcd alone. */
    public static List<Form> dedicated(List<Form> forms) {
        return forms.stream().filter(form -> !form.isShared()).toList();
    }

    /** Finds the forms by a name such as {@code etcdclusters.operator.etcd.io}. There is one for each version. */
    public static List<Form> withResource(List<Form> forms, String qualifiedResource) {
        return inClusters(forms).stream()
                .filter(form -> form.kind().qualifiedResource().equals(qualifiedResource))
                .toList();
    }

    /** Finds the form of a document that describes an etcd. The file's name may be empty. */
    public static Optional<Form> find(List<Form> forms, String apiVersion, String kind, JsonNode json, String file) {
        for (Form form : forms) {
            if (form.kind().is(apiVersion, kind) && form.describesEtcd(json, file)) {
                return Optional.of(form);
            }
        }
        return Optional.empty();
    }

    /** The form of that kind, or else the one that is nearest to it, so that a refusal can say what differs. */
    public static Form likeliest(List<Form> forms, String apiVersion, String kind) {
        List<Form> ofVersion = forms.stream()
                .filter(form -> form.kind().apiVersion().equals(apiVersion))
                .toList();
        return ofVersion.stream()
                .filter(form -> form.kind().name().equals(kind))
                .findFirst()
                .orElse(ofVersion.isEmpty() ? forms.get(0) : ofVersion.get(0));
    }

    /** Names what the forms read, as in "EtcdCluster of etcd.tkestack.io or etcd of the form workload". */
    public static String describe(List<Form> forms) {
        List<String> shared = namesOf(forms.stream().filter(Form::isShared).toList());
        return Stream.concat(
                        dedicated(forms).stream().map(form -> form.kind().toString()),
                        shared.isEmpty() ? Stream.of() : Stream.of("etcd of the form " + String.join(" or ", shared)))
                .collect(joining(" or "));
    }
}

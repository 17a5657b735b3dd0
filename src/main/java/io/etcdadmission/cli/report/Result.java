package io.etcdadmission.cli.report;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The outcome for one object.
 *
 * @param place null for a stored object
 * @param owner its controlling owner as an argument for kubectl, if it is stored and has one
 */
public record Result(
        @Nullable Place place,
        String namespace,
        String name,
        @Nullable String owner,
        List<Remark> remarks,
        @Internal Form form) {
    @Internal
    public Result {}

    public Result(@Nullable Place place, String namespace, String name, @Nullable String owner, List<Remark> remarks) {
        this(place, namespace, name, owner, remarks, KstoneForm.FORM);
    }

    @Internal
    public static Result of(
            @Nullable Place place, Form form, ClusterDocument object, @Nullable String owner, List<Remark> remarks) {
        String name = object.text(Fields.NAME);
        return new Result(
                place,
                form.kind().isInClusters() ? object.namespace() : "",
                name.isEmpty() ? object.text(Fields.GENERATE_NAME) : name,
                owner,
                remarks,
                form);
    }

    @Internal
    public String fullName() {
        return UserText.plain(namespace) + (namespace.isEmpty() ? "" : "/") + UserText.plain(name);
    }

    boolean has(Remark.Level level) {
        return remarks.stream().anyMatch(remark -> remark.level() == level);
    }

    /** Formats a remark as one line that also names the object and the field, as far as they have names. */
    String describe(Remark remark) {
        return Stream.of(fullName(), remark.field().toString(), remark.message())
                .filter(part -> !part.isEmpty())
                .collect(joining(": "));
    }
}

package io.etcdadmission.cli.report;

import static java.util.stream.Collectors.joining;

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

    boolean has(Remark.Level level) {
        return remarks.stream().anyMatch(remark -> remark.level() == level);
    }

    /** Formats a remark as one line that also names the object and the field, as far as they have names. */
    String describe(Remark remark) {
        return Stream.of(
                        UserText.plain(namespace) + (namespace.isEmpty() ? "" : "/") + UserText.plain(name),
                        remark.field().toString(),
                        remark.message())
                .filter(part -> !part.isEmpty())
                .collect(joining(": "));
    }
}

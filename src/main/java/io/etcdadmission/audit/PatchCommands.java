package io.etcdadmission.audit;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Repair;
import io.etcdadmission.report.JsonOutput;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes the kubectl commands that make safe repairs in stored objects.
 *
 * @param connection the flags that choose the same cluster
 */
public record PatchCommands(List<String> connection) {
    /** Empty where a patch would be refused or undone. */
    String of(Repair repair, Form form, ClusterDocument object, boolean hasOwner) {
        Optional<FieldPath> other = repair.patch().otherObject();
        boolean changesOneObject = other.isPresent() || repair.patch().own().equals(repair.patch());
        if (!repair.isSafe() || !changesOneObject || !form.keepsPatches(object, hasOwner)) {
            return "";
        }
        Kind kind = form.kind();
        Patch guarded = repair.patch().guarded(repair.finding().field(), object.written(FieldPath.ROOT));
        String patch = JsonOutput.inOneLine(
                other.map(guarded::below).orElseGet(guarded::own).toJson());
        String resource = other.isPresent()
                ? other.get().parent().leaf().toLowerCase(Locale.ROOT)
                : kind.group().isEmpty()
                        ? kind.resource()
                        : kind.resource() + "." + kind.version() + "." + kind.group();
        return Stream.of(
                        List.of(
                                "kubectl",
                                "patch",
                                resource,
                                other.map(FieldPath::leaf).orElse(object.text(Fields.NAME)),
                                "-n",
                                object.namespace()),
                        connection,
                        List.of("--type", "json", "-p", patch))
                .flatMap(List::stream)
                .map(UserText::forShell)
                .collect(joining(" "));
    }
}

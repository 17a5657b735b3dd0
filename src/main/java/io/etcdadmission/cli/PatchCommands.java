package io.etcdadmission.cli;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.cli.report.JsonOutput;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.Kind;
import io.etcdadmission.forms.kubeadm.KubeadmForm;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.repair.Repair;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the kubectl commands that make safe repairs in stored objects.
 *
 * @param connection the flags that choose the same cluster
 */
record PatchCommands(List<String> connection) {
    /** Empty where a patch would be refused or undone: a Pod's settings cannot change, and an owner restores its own. */
    String of(Repair repair, Form form, ClusterDocument object, boolean hasOwner) {
        // Cluster API's Cluster owns its control plane, but leaves its spec alone.
        boolean isOwned = (hasOwner && !(form instanceof KubeadmForm))
                || !form.whyNeverDenied(object).isEmpty();
        if (!repair.isSafe() || isOwned || form.equals(WorkloadForm.POD)) {
            return "";
        }
        Kind kind = form.kind();
        String patch = JsonOutput.inOneLine(repair.patch()
                .guarded(repair.finding().field(), object.written(FieldPath.ROOT))
                .toJson());
        return Stream.of(
                        List.of(
                                "kubectl",
                                "patch",
                                kind.resource() + "." + kind.version() + "." + kind.group(),
                                object.text(Fields.NAME),
                                "-n",
                                object.namespace()),
                        connection,
                        List.of("--type", "json", "-p", patch))
                .flatMap(List::stream)
                .map(UserText::forShell)
                .collect(joining(" "));
    }
}

package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What can take a workload's data away, or keep etcd from it, although the folder is on a volume. */
final class DataRisks {
    static final Rule DATA_AT_RISK = DataDirRules.DATA_AT_RISK.alsoFinding(
            ContainerWrite.onFirstStart((write, report) -> Stream.of(shared(write), unwritable(write), retention(write))
                    .flatMap(Optional::stream)
                    .forEach(report)));

    private static final int BITNAMIS_USER = 1001;

    private DataRisks() {}

    private static Optional<Fault> shared(ContainerWrite write) {
        EtcdContainer container = write.container();
        DataPlace data = container.data();
        Workload workload = container.workload();
        JsonNode pod = workload.document().written(workload.podSpec());
        if (workload.replicas() < 2
                || !data.isLasting()
                || data.claimSpec().isPresent()
                || (container.mounts().hostPathOf(data).isPresent() && !pod.has("nodeName"))
                || data.path().contains("$(")
                || data.path().contains(Url.POD_ADDRESS)
                || !EtcdContainer.dataFolderIn(container.configuration())
                        .equals(EtcdContainer.dataFolderIn(container.inPod().apply(1)))) {
            return Optional.empty();
        }
        return Optional.of(new Fault(
                        data.causeIn(container.configuration(), Folders.DATA_DIR),
                        "all " + workload.replicas() + " pods have the same data folder on " + data.volume()
                                + ", so one locks it and the others wait for ever",
                        "give each pod a claim from volumeClaimTemplates, or a folder with its own name in it",
                        List.of(data.volume(), data.path()))
                .doubting(write.doubt())
                .doubting(
                        data.storage() == DataPlace.Storage.CLAIM
                                        || container.mounts().hostPathOf(data).isPresent()
                                ? ""
                                : "each pod may get a volume of its own")
                .doubting(workload.isStatefulSet() ? "" : "the others may be meant to wait"));
    }

    /** The kubelet makes the folder for root, and fsGroup does not apply to it. */
    private static Optional<Fault> unwritable(ContainerWrite write) {
        EtcdContainer container = write.container();
        ClusterDocument document = container.workload().document();
        FieldPath user = Stream.of(
                        container.command().container(), container.workload().podSpec())
                .map(holder -> holder.field("securityContext").field("runAsUser"))
                .filter(field -> document.written(field).isNumber())
                .findFirst()
                .orElse(container.workload().podSpec().field("securityContext").field("runAsUser"));
        int id = document.written(user).asInt(container.command().isBitnami() ? BITNAMIS_USER : 0);
        return container
                .mounts()
                .hostPathOf(container.data())
                .filter(hostPath -> id != 0
                        && !container.data().isShared()
                        && document.text(hostPath.field("type")).equals("DirectoryOrCreate"))
                .map(hostPath -> new Fault(
                                user,
                                "the user " + id
                                        + " cannot write to the folder that the kubelet makes for the hostPath, whatever fsGroup says",
                                "hand the folder over with chown in an init container",
                                List.of(id))
                        .doubting("the folder may exist already"));
    }

    private static Optional<Fault> retention(ContainerWrite write) {
        Workload workload = write.container().workload();
        return Stream.of(Workload.WHEN_SCALED.parent().field("whenDeleted"), Workload.WHEN_SCALED)
                .filter(field -> workload.document().text(field).equals("Delete")
                        && write.container().data().claimSpec().isPresent()
                        && workload.replicas() > 0)
                .findFirst()
                .map(field -> Fault.advised(
                                field,
                                "with Delete here, "
                                        + (field.equals(Workload.WHEN_SCALED)
                                                ? "scaling to 0"
                                                : "deleting the StatefulSet")
                                        + " deletes every member's claim with all its data",
                                () -> Advice.guess("write Retain", new Change.FieldValue(field, "Retain")),
                                List.of())
                        .doubting("that may be meant"));
    }
}

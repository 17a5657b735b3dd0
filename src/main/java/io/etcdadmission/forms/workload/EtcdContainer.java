package io.etcdadmission.forms.workload;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.container.EtcdStart;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.running.PodLayout;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * One way in which a container starts etcd. Without a script there is only one, that of the workload's first pod.
 *
 * @param inPod the settings of the first start in the pod of this index
 */
public record EtcdContainer(
        Workload workload,
        Command command,
        Mounts mounts,
        Variables variables,
        EtcdStart start,
        DataPlace data,
        Plan plan,
        IntFunction<Configuration> inPod) {

    String name() {
        return json().path("name").asText();
    }

    JsonNode json() {
        return workload.document().written(command.container());
    }

    /** The settings, on the likeliest release. */
    Configuration configuration() {
        return plan.invocation().on(plan.image().likeliest());
    }

    /** Where the write-ahead log is. */
    DataPlace log() {
        return configuration().has(Folders.WAL_DIR)
                ? mounts.placeOf(configuration().text(Folders.WAL_DIR, "").flatMap(plan.invocation()::absolute))
                : mounts.placeOf(data.folder().map(folder -> folder + "/member/wal"));
    }

    PodLayout layout() {
        Set<String> known = claimTemplatesOf(Stream.of(data, log()));
        Set<String> holders = known.isEmpty() ? claimTemplatesOf(mounts.lasting().stream()) : known;
        ClusterDocument document = workload.document();
        boolean areSeparate = MembershipRules.startsAlone(this);
        return new PodLayout(
                document.text(Fields.NAME),
                workload.firstOrdinal(),
                workload.replicas(),
                Set.of(),
                name(),
                holders::contains,
                areSeparate ? "" : document.text(Workload.SERVICE_NAME),
                InitialCluster.in(configuration()).map(InitialCluster::size).orElse(0),
                areSeparate);
    }

    private Set<String> claimTemplatesOf(Stream<DataPlace> places) {
        return places.flatMap(place -> place.claimSpec().stream())
                .map(spec ->
                        workload.document().text(spec.parent().field("metadata").field("name")))
                .collect(toSet());
    }

    /** Without data-dir, etcd names the folder after the member. Its volume is known even if that name is not. */
    static Optional<String> dataFolderIn(Configuration configuration) {
        return configuration.text(
                Folders.DATA_DIR,
                configuration.setting("name").map(Setting::text).orElse("default") + ".etcd");
    }
}

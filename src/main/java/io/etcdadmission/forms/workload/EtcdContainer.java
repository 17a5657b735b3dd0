package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Observed;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.PodFiles;
import io.etcdadmission.etcd.plan.PodLimits;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.forms.shared.Variables;
import java.util.Optional;

/** One container that runs etcd, with the plan of the workload's first pod. */
public record EtcdContainer(
        Workload workload, Command command, Mounts mounts, Variables variables, DataPlace data, Plan plan) {
    static EtcdContainer of(Workload workload, Command command) {
        ClusterDocument document = workload.document();
        FieldPath field = command.container();
        JsonNode json = document.written(field);
        Mounts mounts = new Mounts(workload, field);
        Image image = command.image().at(field.field("image"), document.assumedRelease());
        Expansion expansion = Expansion.in(document);
        if (!json.path("envFrom").isEmpty()) {
            expansion.mayDefineMore();
        }
        Variables variables = new Variables(field.field("env"), json.path("env"), workload.podFields(), expansion);
        Invocation invocation = new ContainerSettings(command, json, image, variables, mounts).merge(expansion);
        DataPlace data = mounts.placeOf(dataFolder(command, json, invocation.on(image.likeliest())));
        Plan plan = planOf(
                workload, command, image, invocation, data.asVolume(document, command.mayPrepareMember()), mounts);
        return new EtcdContainer(workload, command, mounts, variables, data, plan);
    }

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
                ? mounts.placeOf(
                        configuration().text(Folders.WAL_DIR, "").flatMap(folder -> absolute(folder, command, json())))
                : mounts.placeOf(data.folder().map(folder -> folder + "/member/wal"));
    }

    private static Optional<String> dataFolder(Command command, JsonNode json, Configuration configuration) {
        // Without data-dir, etcd names the folder after the member. Its volume is known even if that name is not.
        String name = configuration.setting("name").map(Setting::text).orElse("default");
        return configuration.text(Folders.DATA_DIR, name + ".etcd").flatMap(folder -> absolute(folder, command, json));
    }

    private static Optional<String> absolute(String folder, Command command, JsonNode json) {
        return folder.startsWith("/")
                ? Optional.of(Folders.cleaned(folder))
                : Optional.ofNullable(json.path("workingDir").textValue())
                        .filter(written -> written.startsWith("/"))
                        .or(() -> command.image().workingFolder())
                        .map(working -> Folders.cleaned(working + "/" + folder));
    }

    private static Plan planOf(
            Workload workload, Command command, Image image, Invocation invocation, DataVolume volume, Mounts mounts) {
        ClusterDocument document = workload.document();
        FieldPath resources = command.container().field("resources");
        FieldPath memory = resources.field("limits").key("memory");
        Members members = membersOf(workload, invocation.on(image.likeliest()));
        return new Plan(
                members,
                image,
                invocation,
                volume,
                new PodLimits(
                        memory,
                        document.amount(memory)
                                .or(() -> document.amount(workload.podSpec()
                                        .field("resources")
                                        .field("limits")
                                        .key("memory"))),
                        document.amount(resources.field("requests").key("memory")),
                        document.amount(resources.field("limits").key("ephemeral-storage"))
                                .filter(limit -> volume.isAbsent())),
                workload.spread(),
                image.isStock()
                        ? PodFiles.mounted(mounts::mayHold, "mount it from a Secret or a ConfigMap")
                        : PodFiles.UNKNOWN,
                Rollout.AT_ONCE,
                new Observed(true, image.release(), doubtOnData(workload, command, volume, members)));
    }

    private static Members membersOf(Workload workload, Configuration configuration) {
        if (!workload.isStatefulSet()) {
            return workload.isDeployment()
                    ? Members.ONE_OF_SOME.withReplicas(workload.replicas())
                    : Members.ONE_OF_SOME;
        }
        int replicas = workload.replicas();
        // A cluster may be spread over several StatefulSets.
        int listed = InitialCluster.in(configuration).map(InitialCluster::size).orElse(0);
        return new Members(
                Workload.REPLICAS,
                replicas,
                replicas == 0 ? 0 : Math.max(replicas, listed),
                Integer.MAX_VALUE,
                true,
                Optional.of(replicas));
    }

    private static String doubtOnData(Workload workload, Command command, DataVolume volume, Members members) {
        if (command.start() == Command.Start.SCRIPT) {
            return "a script starts etcd";
        }
        return volume.isAbsent() && members.voters() <= 1 ? "the member keeps no data" : workload.doubtOnRollout();
    }
}

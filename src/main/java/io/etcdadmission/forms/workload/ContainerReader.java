package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Observed;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.PodFiles;
import io.etcdadmission.etcd.plan.PodLimits;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.forms.container.ContainerEnv;
import io.etcdadmission.forms.container.ContainerSettings;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.container.Environment;
import io.etcdadmission.forms.container.EtcdStart;
import io.etcdadmission.forms.container.ProbeCommand;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes the plans of one container, for each way in which it starts etcd. */
final class ContainerReader {
    private static final int MOST_PODS_FOLLOWED = 7;

    private record Pod(Environment environment, Expansion expansion, List<EtcdStart> starts) {}

    private final Workload workload;
    private final Command command;
    private final ClusterDocument document;
    private final Mounts mounts;
    private final Image image;
    private final Texts texts = new Texts();
    private final Shell shell = new Shell();
    private final List<Pod> pods = new ArrayList<>();

    ContainerReader(Workload workload, Command command) {
        this.workload = workload;
        this.command = command;
        document = workload.document();
        mounts = new Mounts(workload, command.container());
        image = command.image().at(command.container().field("image"), document.assumedRelease());
    }

    /** The first start of the first pod comes first. A later pod counts only if a script takes another way there. */
    List<EtcdContainer> all() {
        Pod first = pod(0);
        List<EtcdStart> starts = new ArrayList<>(first.starts);
        if (command.start() == Command.Start.SCRIPT
                && workload.isStatefulSet()
                && starts.get(0).isRead()) {
            Set<List<Object>> shapes =
                    new HashSet<>(starts.stream().map(this::shapeOf).toList());
            for (int index = 1; index < Math.min(workload.replicas(), MOST_PODS_FOLLOWED); index++) {
                for (EtcdStart start : pod(index).starts) {
                    if (start.isRead() && shapes.add(shapeOf(start))) {
                        starts.add(start.withKey(start.key() + "#pod" + index));
                    }
                }
            }
        }
        return starts.stream().map(start -> containerOf(start, first)).toList();
    }

    /** Equal for two starts whose settings are written in the same places, and differ only in digits. */
    private List<Object> shapeOf(EtcdStart start) {
        return List.of(
                start.invocation().mayNeverRun(),
                configurationOf(start).written().stream()
                        .map(setting -> List.of(
                                setting.origin(), CharMatcher.inRange('0', '9').collapseFrom(setting.text(), '0')))
                        .toList());
    }

    private Configuration configurationOf(EtcdStart start) {
        return start.invocation().on(image.likeliest());
    }

    /** The pods are read in order, since they share one limit on the work. */
    private synchronized Pod pod(int index) {
        while (pods.size() <= index) {
            pods.add(read(pods.size()));
        }
        return pods.get(index);
    }

    private Pod read(int index) {
        FieldPath field = command.container();
        JsonNode json = document.written(field);
        Expansion expansion = Expansion.in(document);
        Variables variables = ContainerEnv.read(
                document, field.field("envFrom"), field.field("env"), workload.podFields(index), expansion);
        Environment environment = new Environment(
                command.isBitnami() ? "Bitnami's script" : "the workload",
                field.field(json.path("args").isEmpty() && !json.path("command").isEmpty() ? "command" : "args"),
                field.field("env"),
                texts,
                variables,
                name -> command.mayInheritVariables() || expansion.mayHave(name),
                mounts,
                workload.hostName(index),
                Optional.ofNullable(json.path("workingDir").textValue())
                        .filter(folder -> folder.startsWith("/"))
                        .or(command.image()::workingFolder));
        return new Pod(
                environment,
                expansion,
                new ContainerSettings(command, image, environment)
                        .starts(
                                entry -> expansion.expand(texts.of(entry.field(), entry.text())),
                                settings -> Arguments.parse(command.flags(), expansion, settings),
                                shell));
    }

    private EtcdContainer containerOf(EtcdStart start, Pod first) {
        DataPlace data = dataOf(start);
        DataVolume volume = data.asVolume(
                document.text(data.mount().field("mountPath")),
                data.claimSpec()
                        .flatMap(claim -> document.amount(
                                claim.field("resources").field("requests").key("storage"))),
                start.isPrepared());
        Plan plan = planOf(
                start,
                mounts.hostPathOf(data)
                        .map(field -> volume.onHostAt(field.field("path"), data.path()))
                        .orElse(volume));

        List<Probe> probes = new ContainerProbes(
                        workload,
                        command.container(),
                        new ProbeCommand(command, first.environment, configurationOf(start)))
                .all(word -> Texts.shown(first.expansion.expand(Text.of(word))));
        return new EtcdContainer(
                workload,
                command,
                mounts,
                first.environment.variables(),
                start,
                data,
                plan.withProbes(probes),
                index -> configurationOf(pod(index).starts.get(0)));
    }

    private DataPlace dataOf(EtcdStart start) {
        return mounts.placeOf(EtcdContainer.dataFolderIn(configurationOf(start)).flatMap(start.invocation()::absolute));
    }

    private Plan planOf(EtcdStart start, DataVolume volume) {
        FieldPath resources = command.container().field("resources");
        FieldPath memory = resources.field("limits").key("memory");
        Members members = membersOf(configurationOf(start));
        return new Plan(
                members,
                image,
                start.invocation(),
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
                List.of(),
                observed(start, volume, members));
    }

    private Members membersOf(Configuration configuration) {
        if (!workload.isStatefulSet()) {
            return !workload.isPod() && !workload.isDaemonSet()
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

    private Observed observed(EtcdStart start, DataVolume volume, Members members) {
        PendingRollout rollout = new PendingRollout(workload);
        Optional<Release> earlier = rollout.earlierImageOf(
                        document.text(command.container().field("name")))
                .flatMap(ImageName::release);
        Optional<Release> lowest = image.release()
                .map(stated ->
                        earlier.filter(release -> release.isBefore(stated)).orElse(stated));
        String doubt = !start.isRead()
                ? "a script starts etcd"
                : volume.isAbsent() && members.voters() <= 1
                        ? "the member keeps no data"
                        : earlier.isPresent() && !lowest.equals(image.release()) ? "" : workload.doubtOnRollout();
        return new Observed(true, lowest, doubt, earlier.isEmpty() && rollout.mayBeHeld());
    }
}

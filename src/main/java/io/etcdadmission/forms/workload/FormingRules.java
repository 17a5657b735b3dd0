package io.etcdadmission.forms.workload;

import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Bootstrap;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The ways in which the pods of a StatefulSet never come to form a cluster. */
record FormingRules(ContainerWrite write, EtcdContainer container, Workload workload, InitialCluster cluster) {
    static final Rule CLUSTER_CANNOT_FORM =
            new Rule("cluster-cannot-form", HARMFUL, STATE, ContainerWrite.onFirstStart((write, report) -> {
                EtcdContainer container = write.container();
                InitialCluster.in(container.configuration())
                        .filter(cluster -> cluster.size() > 1
                                && container.workload().isStatefulSet()
                                && container.workload().replicas() > 1)
                        .ifPresent(cluster -> new FormingRules(write, container, container.workload(), cluster)
                                .all()
                                .map(fault -> fault.doubting(write.doubt()))
                                .forEach(report));
            }));

    private static final int MOST_PODS_COMPARED = 7;
    private static final String THEY_RUN = "the members have formed their cluster already";

    private Stream<Fault> all() {
        return Stream.of(orderedStart(), wrongName(), service(), nobodyFounds()).flatMap(Optional::stream);
    }

    /** The probe that keeps a pod from being ready until a majority has started. */
    private Optional<Probe> gate() {
        return container.plan().probes().stream()
                .filter(probe -> probe.role() != Probe.Role.LIVENESS && probe.waitsForQuorum(container.configuration()))
                .findFirst();
    }

    /** Members in other workloads may make up the majority. */
    private boolean needsOwnPods() {
        return 2 * (cluster.size() - workload.replicas() + 1) <= cluster.size();
    }

    private Optional<Fault> orderedStart() {
        return gate().filter(any ->
                        !workload.document().text(Workload.POD_MANAGEMENT).equals("Parallel") && needsOwnPods())
                .map(probe -> Fault.advised(
                                Workload.POD_MANAGEMENT,
                                "with OrderedReady the second pod is made only once the first is ready, but "
                                        + FieldPath.of(probe.field()).leaf() + " passes only once there is a quorum",
                                () -> write.isOfStored()
                                        ? Advice.of(
                                                "probe a port for metrics with /health?serializable=true, or else the cluster cannot come back once all its pods are gone")
                                        : Advice.safe(
                                                "write Parallel",
                                                new Change.FieldValue(Workload.POD_MANAGEMENT, "Parallel")),
                                List.of())
                        .doubting(write.isOfStored() ? THEY_RUN : probe.doubt()));
    }

    /** The URLs by which a pod is known, each with the setting that has it. */
    private Stream<Map.Entry<Setting, Url>> urlsOf(int index) {
        Configuration own = container.inPod().apply(index);
        Stream<Map.Entry<Setting, Url>> listed = own
                .text("name", "default")
                .flatMap(name ->
                        InitialCluster.in(own).map(list -> list.urlsByName().get(name)))
                .stream()
                .flatMap(List::stream)
                .flatMap(Url::parseAll)
                .map(url -> Map.entry(own.setting(InitialCluster.FLAG).orElseThrow(), url));
        return Stream.concat(
                        Listeners.urls(own, Bootstrap.PEER_URLS)
                                .map(url -> Map.entry(
                                        own.setting(Bootstrap.PEER_URLS).orElseThrow(), url)),
                        listed)
                .filter(url ->
                        url.getValue().host().startsWith(workload.podName(index).orElse("") + "."));
    }

    private static List<String> labelsOf(Url url) {
        return List.of(StringUtils.split(url.host(), '.'));
    }

    private String serviceName() {
        return workload.document().text(Workload.SERVICE_NAME);
    }

    /** A pod's name in DNS is POD.SERVICE.NAMESPACE.svc, of which the last two parts may be left out. */
    private Optional<Fault> wrongName() {
        // kubectl may be told any namespace for an object that names none, so its URLs need only agree.
        boolean isStated = !workload.document().text(Fields.NAMESPACE).isEmpty();
        List<Map.Entry<Setting, Url>> full = IntStream.range(0, Math.min(workload.replicas(), MOST_PODS_COMPARED))
                .boxed()
                .flatMap(this::urlsOf)
                .filter(url -> labelsOf(url.getValue()).indexOf("svc") == 3)
                .toList();
        String namespace = isStated || full.isEmpty()
                ? workload.document().namespace()
                : labelsOf(full.get(0).getValue()).get(2);
        return full.stream()
                .filter(url -> !labelsOf(url.getValue()).subList(1, 3).equals(List.of(serviceName(), namespace)))
                .findFirst()
                .map(url -> new Fault(
                                url.getKey().origin(),
                                url.getKey().name() + " has the host "
                                        + quoted(url.getValue().host()) + ", but the pods get their names under "
                                        + quoted(serviceName() + "." + namespace + ".svc"),
                                "make the names agree with serviceName and the namespace",
                                List.of(url.getValue().host(), serviceName()))
                        .doubting(
                                write.isOfStored()
                                        ? THEY_RUN
                                        : isStated && !serviceName().isEmpty() ? "" : "a patch may set those"));
    }

    private Optional<Fault> service() {
        FieldPath spec = Related.SERVICES.key(serviceName()).field("spec");
        JsonNode service = workload.document().written(spec);
        if (!service.isObject()
                || urlsOf(0)
                        .noneMatch(url -> (StringUtils.substringAfter(
                                                url.getValue().host(), '.') + ".")
                                .startsWith(serviceName() + "."))) {
            return Optional.empty();
        }
        if (!service.path("selector").isEmpty() && !workload.pods().hasLabels(service.path("selector"))) {
            return Optional.of(new Fault(
                    spec.field("selector"),
                    "the Service through which the members find each other does not select their pods, so their names do not resolve",
                    "select the labels of the pod template",
                    List.of(service.path("selector"))));
        }
        FieldPath publish = spec.field("publishNotReadyAddresses");
        if (!service.path(publish.leaf()).asBoolean() && gate().isPresent() && needsOwnPods()) {
            return Optional.of(Fault.advised(
                            publish,
                            "the members' names resolve only once they are ready, but they are ready only once they have found each other",
                            () -> Advice.safe("set this to true", new Change.FieldValue(publish, true)),
                            List.of())
                    .doubting(write.isOfStored() ? THEY_RUN : gate().get().doubt()));
        }
        return Optional.of(new Fault(
                                spec.field("clusterIP"),
                                "the Service through which the members find each other is not headless, so Kubernetes promises their pods no names",
                                "write None, in a new Service")
                        .doubting("CoreDNS may resolve them anyway"))
                .filter(any -> !service.path("clusterIP").asText().equals("None"));
    }

    private Optional<Fault> nobodyFounds() {
        return container
                .configuration()
                .setting(InitialCluster.STATE)
                .filter(state -> state.isFromUser()
                        && state.text().equals("existing")
                        && write.operation() == Write.Operation.CREATE
                        && cluster.size() <= workload.replicas()
                        && container.command().start() != Command.Start.SCRIPT)
                .map(state -> Fault.advised(
                                state.origin(),
                                "with existing, every member waits to join a cluster and none starts one",
                                () -> Advice.guess(
                                        "if the members have no data yet, write new", Change.value(state, "new")),
                                state.content())
                        .doubting("the claims may hold data already"));
    }
}

package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Endpoint;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.forms.container.ProbeCommand;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Reads the probes of a container. */
record ContainerProbes(Workload workload, FieldPath container, ProbeCommand commands) {
    private static final Map<Probe.Role, String> FIELDS = new EnumMap<>(Map.of(
            Probe.Role.STARTUP,
            "startupProbe",
            Probe.Role.LIVENESS,
            "livenessProbe",
            Probe.Role.READINESS,
            "readinessProbe"));

    List<Probe> all(UnaryOperator<String> expansion) {
        return FIELDS.entrySet().stream()
                .flatMap(probe -> read(probe.getKey(), container.field(probe.getValue()), expansion).stream())
                .toList();
    }

    private Optional<Probe> read(Probe.Role role, FieldPath field, UnaryOperator<String> expansion) {
        JsonNode probe = workload.document().written(field);
        if (probe.has("exec")) {
            return commands.read(
                    role,
                    field,
                    probe.at("/exec/command")
                            .valueStream()
                            .map(word -> expansion.apply(word.asText()))
                            .toList());
        }
        FieldPath http = field.field("httpGet");
        JsonNode call = Stream.of("httpGet", "tcpSocket", "grpc")
                .map(probe::path)
                .filter(JsonNode::isObject)
                .findFirst()
                .orElse(MissingNode.getInstance());
        return targetOf(call)
                .map(target -> new Probe(
                        role,
                        field,
                        probe.has("httpGet")
                                ? new Probe.Http(
                                        target,
                                        Strings.CS.prependIfMissing(
                                                call.path("path").asText(""), "/"),
                                        http.field("scheme"),
                                        http.field("path"))
                                : probe.has("grpc") ? new Probe.Grpc(target) : new Probe.Tcp(target),
                        doubtOn(target)));
    }

    /** Empty if the call may not be meant for this container. */
    private Optional<Url> targetOf(JsonNode call) {
        JsonNode named = call.path("port");
        int port = named.isInt()
                ? named.asInt()
                : portsOf(workload.document().written(container))
                        .filter(entry -> entry.path("name").equals(named))
                        .mapToInt(entry -> entry.path("containerPort").asInt())
                        .findFirst()
                        .orElse(0);
        String host = call.path("host").asText("");
        Url target = new Url(
                call.path("scheme").asText("HTTP").toLowerCase(Locale.ROOT),
                host.isEmpty() ? Url.POD_ADDRESS : host,
                Integer.toString(port));
        // The kubelet calls from the node, whose loopback is the pod's only on the node's network.
        boolean isOwn = host.isEmpty()
                || (target.isLoopback()
                        && workload.document()
                                .written(workload.podSpec())
                                .path("hostNetwork")
                                .booleanValue());
        return Optional.of(target)
                .filter(any -> port > 0
                        && isOwn
                        && neighbours()
                                .flatMap(ContainerProbes::portsOf)
                                .noneMatch(entry -> entry.path("containerPort").asInt() == port));
    }

    private String doubtOn(Url target) {
        boolean isEtcds =
                Endpoint.allIn(commands.configuration()).stream().anyMatch(endpoint -> endpoint.takesCallsTo(target));
        return !isEtcds
                        && (neighbours().findAny().isPresent()
                                || (commands.command().start() == Command.Start.SCRIPT
                                        && commands.command().mayInheritVariables()))
                ? "another program in the pod may answer it"
                : "";
    }

    private Stream<JsonNode> neighbours() {
        JsonNode own = workload.document().written(container);
        JsonNode pod = workload.document().written(workload.podSpec());
        return Stream.concat(
                        pod.path("containers").valueStream(),
                        pod.path("initContainers").valueStream().filter(init -> init.has("restartPolicy")))
                .filter(other -> !other.equals(own));
    }

    private static Stream<JsonNode> portsOf(JsonNode container) {
        return container.path("ports").valueStream();
    }
}

package io.etcdadmission.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Calls;
import io.etcdadmission.policy.Context;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A StatefulSet with its pods, claims and Leases in memory, which answers the guard's calls as an API server would. */
final class ModelCluster implements Calls {
    static final int MOST = 7;

    static final class Member {
        int pod;
        int claim;
        boolean isReady = true;
        boolean isTerminating;
        boolean isClaimDeleted;

        boolean isUp() {
            return isReady && !isTerminating;
        }
    }

    private static final ObjectNode STATEFUL_SET = (ObjectNode) Fixtures.yaml("""
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: etcd, namespace: db, uid: set}
    spec:
      template:
        spec:
          containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.14
              command: [etcd, --data-dir=/data, --discovery-srv=etcd.db.svc]
              volumeMounts: [{name: data, mountPath: /data}]
      volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 8Gi}}}}]
    """);

    final List<Member> members = Stream.generate(Member::new).limit(MOST).toList();
    final Map<String, ObjectNode> leases = new HashMap<>();
    int size;
    Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private int versions;

    final Clock clock = new Clock() {
        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    };

    ModelCluster(int size) {
        this.size = size;
    }

    EtcdGuard guard(Calls calls, MeterRegistry registry) {
        return new EtcdGuard(calls, "guard", Fixtures.POLICY, Fixtures.READER, registry, clock);
    }

    /** For a scale request, the number is that of the replicas. */
    GuardRequest request(GuardRequest.Target target, int number, boolean isDryRun) {
        JsonNode none = MissingNode.getInstance();
        JsonNode stored = switch (target) {
            case POD -> pod(number);
            case CLAIM -> claim(number);
            default -> none;
        };
        boolean isScale = target == GuardRequest.Target.SCALE;
        return new GuardRequest(
                target,
                "db",
                isScale ? "etcd" : stored.at("/metadata/name").asText("etcd-" + number),
                isScale ? Fixtures.json("{\"spec\": {\"replicas\": " + number + "}}") : none,
                stored,
                new Context.Requester("admin", List.of()),
                isDryRun);
    }

    long count(IntPredicate wanted) {
        return IntStream.range(0, size).filter(wanted).count();
    }

    boolean hasMajorityUp() {
        return 2 * count(i -> members.get(i).isUp()) > size;
    }

    /** The controller makes a pod that is not ready yet, with a new claim if the old one was deleted. */
    void replace(int number) {
        Member member = members.get(number);
        member.pod++;
        member.claim += member.isClaimDeleted ? 1 : 0;
        member.isReady = false;
        member.isTerminating = false;
        member.isClaimDeleted = false;
    }

    @Override
    public JsonNode call(String method, String path, JsonNode body, Duration limit) {
        String name = StringUtils.substringAfterLast(path, "/");
        if (path.contains("/leases")) {
            return lease(method, name, body);
        }
        if (path.endsWith("/statefulsets/etcd")) {
            ObjectNode set = STATEFUL_SET.deepCopy();
            set.withObject("/spec").put("replicas", size);
            return set;
        }
        if (path.contains("/pods/") || path.contains("/persistentvolumeclaims/")) {
            int number = Integer.parseInt(StringUtils.substringAfterLast(name, "-"));
            return path.contains("/pods/") ? pod(number) : claim(number);
        }
        throw failure(404);
    }

    private JsonNode lease(String method, String name, JsonNode body) {
        if (name.startsWith("leases?")) {
            ObjectNode list = Fixtures.MAPPER.createObjectNode();
            leases.values().forEach(lease -> list.withArray("items").add(lease.deepCopy()));
            return list;
        }
        ObjectNode stored =
                leases.get(method.equals("POST") ? body.at("/metadata/name").asText() : name);
        if (stored == null && !method.equals("POST")) {
            throw failure(404);
        }
        if (method.equals("GET")) {
            return stored.deepCopy();
        }
        if (stored != null && !stored.at("/metadata/resourceVersion").equals(body.findPath("resourceVersion"))) {
            throw failure(409);
        }
        if (method.equals("DELETE")) {
            return leases.remove(name);
        }
        ObjectNode written = body.deepCopy();
        written.withObject("/metadata").put("resourceVersion", Integer.toString(++versions));
        leases.put(written.at("/metadata/name").asText(), written);
        return written;
    }

    private ObjectNode pod(int number) {
        Member member = members.get(number);
        ObjectNode pod = object("etcd-" + number, member.pod, member.isTerminating);
        pod.withArray("/metadata/ownerReferences")
                .addObject()
                .put("apiVersion", "apps/v1")
                .put("kind", "StatefulSet")
                .put("name", "etcd")
                .put("uid", "set");
        pod.putObject("spec")
                .put("nodeName", "node-" + number)
                .putArray("volumes")
                .addObject()
                .putObject("persistentVolumeClaim")
                .put("claimName", "data-etcd-" + number);
        pod.withArray("/status/containerStatuses")
                .addObject()
                .put("name", "etcd")
                .put("ready", member.isReady);
        return pod;
    }

    private ObjectNode claim(int number) {
        ObjectNode claim = object("data-etcd-" + number, members.get(number).claim, members.get(number).isClaimDeleted);
        claim.putObject("status").put("phase", "Bound");
        return claim;
    }

    private static ObjectNode object(String name, int generation, boolean isTerminating) {
        ObjectNode object = Fixtures.MAPPER.createObjectNode();
        object.putObject("metadata")
                .put("name", name)
                .put("uid", name + "." + generation)
                .put("deletionTimestamp", isTerminating ? "2030-01-01T00:00:00Z" : null);
        return object;
    }

    static ApiFailure failure(int code) {
        return new ApiFailure("HTTP " + code, Fixtures.MAPPER.createObjectNode().put("code", code), code);
    }
}

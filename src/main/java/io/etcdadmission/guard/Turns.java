package io.etcdadmission.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.observe.ObjectsByKind;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.running.MemberPod;
import io.etcdadmission.running.Roster;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/**
 * The Lease in which the replicas note the requests that they have admitted for one cluster. A turn belongs to the uid of a
 * pod or a claim, so it ends when that is replaced. While that is terminating, its member is not dependable anyway.
 */
final class Turns {
    // A later webhook or a disruption budget may have refused the request.
    static final Duration LENGTH = Duration.ofSeconds(20);

    private static final Kind LEASE = new Kind("coordination.k8s.io", "v1", "Lease", "leases");
    private static final String LABEL = "admission.etcd.tkestack.io/turns";
    private static final String CLUSTER = "admission.etcd.tkestack.io/cluster";
    private static final String TURN = "turn.admission.etcd.tkestack.io/";
    private static final String NODE = "node.admission.etcd.tkestack.io/";
    private static final Duration KEPT = Duration.ofHours(1);
    private static final DateTimeFormatter MICRO_TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSSX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final TimedCalls calls;
    private final String home;
    private final ObjectNode lease;

    private Turns(TimedCalls calls, String home, ObjectNode lease) {
        this.calls = calls;
        this.home = home;
        this.lease = lease;
    }

    /** Reads the cluster's Lease in the guard's own namespace, {@code home}. */
    static Turns read(TimedCalls calls, String home, String cluster) {
        String name = "etcd-turns-" + UUID.nameUUIDFromBytes(cluster.getBytes(StandardCharsets.UTF_8));
        return new Turns(calls, home, calls.objects().find(LEASE, home, name).orElseGet(() -> {
            ObjectNode lease = JsonNodeFactory.instance
                    .objectNode()
                    .put("apiVersion", LEASE.apiVersion())
                    .put("kind", LEASE.name());
            lease.putObject("metadata").put("name", name).putObject("labels").put(LABEL, "true");
            lease.withObject("/metadata/annotations").put(CLUSTER, cluster);
            return lease;
        }));
    }

    /** The member with its turn and, while its pod has no node, with the one that it last had. */
    MemberPod applyTo(MemberPod member) {
        JsonNode notes = Fields.ANNOTATIONS.in(lease);
        return member.with(
                member.node().isEmpty() ? notes.path(nodeKeyOf(member)).asText() : member.node(),
                member.uids().stream().anyMatch(uid -> lasts(notes.path(TURN + uid))));
    }

    /** Returns false if another request has changed the Lease since it was read. */
    boolean take(List<String> uids, Roster roster) {
        Instant now = calls.clock().instant();
        ObjectNode notes = lease.withObject("/metadata/annotations");
        notes.properties().removeIf(note -> note.getKey().startsWith(TURN) && !lasts(note.getValue()));
        uids.forEach(uid -> notes.put(TURN + uid, Long.toString(now.toEpochMilli())));
        roster.members().forEach(member -> notes.put(nodeKeyOf(member), member.node()));
        lease.withObjectProperty("spec").put("renewTime", MICRO_TIME.format(now));
        String leases = ObjectsByKind.pathOf(LEASE, home).collection();
        boolean isStored = lease.path("metadata").has("resourceVersion");
        try {
            calls.call(
                    isStored ? "PUT" : "POST", isStored ? leases + "/" + ObjectsByKind.nameOf(lease) : leases, lease);
            return true;
        } catch (ApiFailure e) {
            if (e.httpCode() == 409 || (isStored && e.httpCode() == 404)) {
                return false;
            }
            throw e;
        }
    }

    // The replicas' clocks may differ, so a turn may seem to lie in the future.
    private boolean lasts(JsonNode since) {
        return Math.abs(calls.clock().millis() - since.asLong()) < LENGTH.toMillis();
    }

    private static String nodeKeyOf(MemberPod member) {
        return NODE + StringUtils.substringAfterLast(member.name(), "-");
    }

    /** Deletes the Leases that nobody has written for long. The precondition spares one that is being written right now. */
    static void sweep(TimedCalls calls, String home) {
        String oldest = MICRO_TIME.format(calls.clock().instant().minus(KEPT));
        for (ObjectNode lease : calls.objects()
                .list(
                        LEASE,
                        home,
                        LABEL + "=true",
                        one -> one.at("/spec/renewTime").asText().compareTo(oldest) < 0)) {
            ObjectNode options = lease.objectNode().put("apiVersion", "v1").put("kind", "DeleteOptions");
            options.putObject("preconditions").set("resourceVersion", lease.at("/metadata/resourceVersion"));
            try {
                calls.call(
                        "DELETE",
                        ObjectsByKind.pathOf(LEASE, home).collection() + "/" + ObjectsByKind.nameOf(lease),
                        options);
            } catch (ApiFailure e) {
                if (e.httpCode() != 404 && e.httpCode() != 409) {
                    throw e;
                }
            }
        }
    }
}

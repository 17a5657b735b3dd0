package io.etcdadmission.observe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.running.MemberPod;
import io.etcdadmission.running.PodLayout;
import java.util.List;
import java.util.stream.Stream;

/** Reads each member's pod and claims by name, so that the work does not grow with the rest of the cluster. */
public record MemberReader(ObjectsByKind objects, String namespace, PodLayout layout) {
    public MemberPod read(String name) {
        return objects.find(ObjectsByKind.POD, namespace, name)
                .map(this::memberOf)
                .orElse(MemberPod.missing(name));
    }

    public List<ObjectNode> claimsOf(JsonNode pod) {
        return pod.at("/spec/volumes")
                .valueStream()
                .map(volume -> volume.at("/persistentVolumeClaim/claimName").asText())
                .filter(claim -> layout.isDataClaimOf(ObjectsByKind.nameOf(pod), claim))
                .flatMap(claim -> objects.find(ObjectsByKind.CLAIM, namespace, claim).stream())
                .toList();
    }

    private MemberPod memberOf(JsonNode pod) {
        List<ObjectNode> claims = claimsOf(pod);
        PodStatus status = new PodStatus(pod, layout.container());
        return new MemberPod(
                ObjectsByKind.nameOf(pod),
                Stream.concat(Stream.of(pod), claims.stream())
                        .map(ObjectsByKind::uidOf)
                        .toList(),
                status.isUp(),
                status.isProbed(),
                pod.at("/spec/nodeName").asText(),
                claims.stream().anyMatch(ObjectsByKind::isTerminating),
                false);
    }

    public static boolean hasCondition(JsonNode pod, String type, String status) {
        return pod.at("/status/conditions")
                .valueStream()
                .anyMatch(condition -> condition.path("type").asText().equals(type)
                        && condition.path("status").asText().equals(status));
    }
}

package io.etcdadmission.observe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.running.MemberPod;
import io.etcdadmission.running.PodLayout;
import java.util.List;
import java.util.Optional;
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
        return new MemberPod(
                ObjectsByKind.nameOf(pod),
                Stream.concat(Stream.of(pod), claims.stream())
                        .map(ObjectsByKind::uidOf)
                        .toList(),
                isUp(pod),
                ofEtcd(pod.path("spec"), "containers", "initContainers")
                        .map(container -> container.has("readinessProbe"))
                        .orElse(true),
                pod.at("/spec/nodeName").asText(),
                claims.stream().anyMatch(ObjectsByKind::isTerminating),
                false);
    }

    private boolean isUp(JsonNode pod) {
        JsonNode status = pod.path("status");
        // When a node stops answering, only the pod's condition Ready is changed, and its containers still look ready.
        boolean isCutOff = hasCondition(pod, "Ready", "False")
                && pod.at("/spec/readinessGates").isEmpty()
                && !hasCondition(pod, "ContainersReady", "False")
                && status.findValues("ready").stream().allMatch(JsonNode::booleanValue);
        return !ObjectsByKind.isTerminating(pod)
                && !isCutOff
                && !List.of("Failed", "Succeeded").contains(status.path("phase").asText())
                && ofEtcd(status, "containerStatuses", "initContainerStatuses")
                        .map(container -> container.path("ready").booleanValue())
                        .orElse(hasCondition(pod, "Ready", "True"));
    }

    private Optional<JsonNode> ofEtcd(JsonNode holder, String... lists) {
        return Stream.of(lists)
                .flatMap(list -> holder.path(list).valueStream())
                .filter(container -> container.path("name").asText().equals(layout.container()))
                .findFirst();
    }

    public static boolean hasCondition(JsonNode pod, String type, String status) {
        return pod.at("/status/conditions")
                .valueStream()
                .anyMatch(condition -> condition.path("type").asText().equals(type)
                        && condition.path("status").asText().equals(status));
    }
}

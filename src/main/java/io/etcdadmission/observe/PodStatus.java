package io.etcdadmission.observe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.text.UserText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What Kubernetes says of the pod of a member, whose etcd runs in this container. */
record PodStatus(JsonNode pod, String container) {
    private static final Duration TIME_TO_START = Duration.ofMinutes(5);
    // A member that starts before its peers have names in the DNS may exit once or twice.
    private static final int RESTARTS_TO_START = 2;
    private static final Set<String> HOPELESS =
            Set.of("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError");

    boolean isUp() {
        JsonNode status = pod.path("status");
        // When a node stops answering, only the pod's condition Ready is changed, and its containers still look ready.
        boolean isCutOff = MemberReader.hasCondition(pod, "Ready", "False")
                && pod.at("/spec/readinessGates").isEmpty()
                && !MemberReader.hasCondition(pod, "ContainersReady", "False")
                && status.findValues("ready").stream().allMatch(JsonNode::booleanValue);
        return !ObjectsByKind.isTerminating(pod)
                && !isCutOff
                && !hasEnded()
                && (ofEtcd().isMissingNode()
                        ? MemberReader.hasCondition(pod, "Ready", "True")
                        : ofEtcd().path("ready").booleanValue());
    }

    boolean hasEnded() {
        return List.of("Failed", "Succeeded").contains(pod.at("/status/phase").asText());
    }

    boolean isProbed() {
        JsonNode spec = in(pod.path("spec"), "containers", "initContainers");
        return spec.isMissingNode() || spec.has("readinessProbe");
    }

    /** Whether etcd's process may be there to be asked. */
    boolean mayAnswer() {
        return !hasEnded()
                && !ObjectsByKind.isTerminating(pod)
                && (isUp() || ofEtcd().path("state").has("running"));
    }

    /** Why it is not up, or empty. The template may be missing. */
    String trouble(JsonNode template) {
        if (isUp()) {
            return "";
        }
        if (ObjectsByKind.isTerminating(pod)) {
            return "is terminating";
        }
        String reason = pod.at("/spec/nodeName").asText().isEmpty()
                ? "not scheduled"
                : ofEtcd().path("state")
                        .findPath("reason")
                        .asText(pod.at("/status/reason").asText(""));
        String image = in(pod.path("spec"), "containers", "initContainers")
                .path("image")
                .asText();
        String stated =
                in(template, "containers", "initContainers").path("image").asText(image);
        return "is not ready" + (reason.isEmpty() ? "" : " (" + UserText.plain(reason) + ")")
                + (image.equals(stated)
                        ? ""
                        : " with the image " + UserText.quoted(image) + " in place of the template's "
                                + UserText.quoted(stated));
    }

    boolean isStarting(Instant now) {
        Instant started = timeOf(pod.at("/status/startTime"))
                .or(() -> timeOf(pod.at("/metadata/creationTimestamp")))
                .orElse(Instant.EPOCH);
        // The kubelet sets this condition as it starts the pod, and changes it only when the pod becomes ready or stops
        // being so.
        boolean wasReady = !isUp()
                && pod.at("/status/conditions")
                        .valueStream()
                        .anyMatch(condition -> condition.path("type").asText().equals("Ready")
                                && timeOf(condition.path("lastTransitionTime"))
                                        .filter(time -> time.isAfter(started.plusSeconds(2)))
                                        .isPresent());
        return isRecent(started, now)
                && !wasReady
                && !hasEnded()
                && !ObjectsByKind.isTerminating(pod)
                && ofEtcd().path("restartCount").asInt() <= RESTARTS_TO_START
                && !HOPELESS.contains(ofEtcd().at("/state/waiting/reason").asText());
    }

    static boolean isYoung(JsonNode object, Instant now) {
        return timeOf(object.at("/metadata/creationTimestamp"))
                .filter(time -> isRecent(time, now))
                .isPresent();
    }

    private static boolean isRecent(Instant time, Instant now) {
        return time.plus(TIME_TO_START).isAfter(now);
    }

    private static Optional<Instant> timeOf(JsonNode text) {
        return Optional.ofNullable(text.textValue()).map(Instant::parse);
    }

    private JsonNode ofEtcd() {
        return in(pod.path("status"), "containerStatuses", "initContainerStatuses");
    }

    private JsonNode in(JsonNode holder, String... lists) {
        return Stream.of(lists)
                .flatMap(list -> holder.path(list).valueStream())
                .filter(one -> one.path("name").asText().equals(container))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}

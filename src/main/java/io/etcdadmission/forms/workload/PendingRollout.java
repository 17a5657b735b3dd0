package io.etcdadmission.forms.workload;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.forms.shared.ImageName;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/** What a StatefulSet's pods run while a change of its template has not reached all of them. */
record PendingRollout(Workload workload) {
    // Kubernetes spells a hash with these, so that it never makes a word.
    private static final String HASH_LETTERS = "bcdfghjklmnpqrstvwxz2456789";
    private static final ObjectMapper SORTING =
            JsonMapper.builder().enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED).build();

    /** The name of the ControllerRevision that some pods still run, if that is not the newest. */
    static Optional<String> earlierRevisionIn(JsonNode status) {
        String current = status.path("currentRevision").asText("");
        return Optional.of(current)
                .filter(any -> status.path("currentReplicas").asInt() > 0
                        && !current.isEmpty()
                        && !current.equals(status.path("updateRevision").asText()));
    }

    private JsonNode status() {
        return workload.document().written(Fields.STATUS);
    }

    /** How many pods keep their template until somebody acts. */
    int heldPods() {
        JsonNode strategy = workload.document().written(Fields.SPEC).path("updateStrategy");
        return strategy.path("type").asText().equals("OnDelete")
                ? workload.replicas()
                : Math.min(
                        workload.replicas(),
                        strategy.at("/rollingUpdate/partition").asInt());
    }

    /** Without a status, a strategy that holds pods back is the only sign. */
    boolean mayBeHeld() {
        return status().has("replicas") ? isPending() : heldPods() > 0;
    }

    boolean isPending() {
        return status().path("updatedReplicas").asInt()
                < status().path("replicas").asInt();
    }

    private JsonNode earlierTemplate() {
        return earlierRevisionIn(status())
                .map(name ->
                        workload.document().written(Related.REVISIONS.key(name)).path("template"))
                .orElse(MissingNode.getInstance());
    }

    /** The image of the pods that are not updated, if they all have one template that is in sight. */
    Optional<ImageName> earlierImageOf(String container) {
        boolean areAllKnown = status().path("currentReplicas").asInt()
                        + status().path("updatedReplicas").asInt()
                >= status().path("replicas").asInt();
        return earlierTemplate()
                .at("/spec/containers")
                .valueStream()
                .filter(one -> areAllKnown && one.path("name").asText().equals(container))
                .findFirst()
                .map(one -> ImageName.parse(one.path("image").asText()));
    }

    /** Whether the change goes back to the template that most pods still run. */
    boolean isUndoneBy(Workload changed) {
        JsonNode template = changed.document().written(Fields.TEMPLATE);
        return earlierRevisionIn(status())
                .filter(any -> 2 * status().path("currentReplicas").asInt() > workload.replicas()
                        && changed.replicas() == workload.replicas()
                        && template.isObject())
                .filter(name -> name.endsWith("-" + hashOf(template))
                        || (earlierTemplate().isObject() && PodTemplates.areAlike(earlierTemplate(), template)))
                .isPresent();
    }

    /** The controller names a revision by this hash. It fits only a template with the API server's defaults, as a webhook gets it. */
    private String hashOf(JsonNode template) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.putObject("spec")
                .putObject("template")
                .<ObjectNode>setAll((ObjectNode) template)
                .put("$patch", "replace");
        String json = StringUtils.replaceEach(
                Uncheck.get(() -> SORTING.writeValueAsString(patch)),
                new String[] {"<", ">", "&"},
                new String[] {"\\u003c", "\\u003e", "\\u0026"});
        // FNV-1
        int hash = 0x811c9dc5;
        for (byte next : (json + status().path("collisionCount").asInt()).getBytes(StandardCharsets.UTF_8)) {
            hash = (hash * 0x01000193) ^ (next & 0xff);
        }
        return Integer.toUnsignedString(hash)
                .chars()
                .mapToObj(digit ->
                        HASH_LETTERS.substring(digit % HASH_LETTERS.length()).substring(0, 1))
                .collect(joining());
    }
}

package io.etcdadmission.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.observe.ObjectsByKind;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Adds the ConfigMaps, the Service and the earlier template that a workload names to it. It reads no Secret. */
final class RelatedReader {
    private static final int MOST_OBJECTS = 32;
    private static final Duration ONE_DEPLOYMENT = Duration.ofMinutes(10);

    private final ObjectsByKind objects;
    private final Form form;
    private final String namespace;
    private final Map<Reference, Optional<ObjectNode>> answers = new HashMap<>();

    RelatedReader(ObjectsByKind objects, Form form, String namespace) {
        this.objects = objects;
        this.form = form;
        this.namespace = namespace;
    }

    ObjectNode completed(ObjectNode json) {
        return completed(json, any -> true);
    }

    /** Helm changes a ConfigMap just before its workload, so one that has just changed does not show what the stored pods run with. */
    Write completed(Write write, Instant now) {
        ObjectNode before = (ObjectNode) write.stored().written(FieldPath.ROOT);
        ObjectNode after = (ObjectNode) write.object().written(FieldPath.ROOT);
        ClusterDocument object = write.object().with(completed(after));
        if (write.operation() != Write.Operation.UPDATE) {
            return write.with(object, object);
        }
        // Stopping every pod must stay possible, whatever the ConfigMap now says.
        boolean stops = after.at("/spec/replicas").asInt(1) == 0;
        return write.with(
                object, write.stored().with(completed(before, found -> stops || !hasJustChanged(found, now))));
    }

    private ObjectNode completed(ObjectNode json, Predicate<JsonNode> wanted) {
        Map<FieldPath, JsonNode> found = new LinkedHashMap<>();
        Reference.allIn(form, json, namespace).stream()
                .filter(reference -> !reference.kind().equals(Reference.SECRET))
                .limit(MOST_OBJECTS)
                .forEach(reference -> answers.computeIfAbsent(
                                reference, any -> objects.find(reference.kind(), namespace, reference.name()))
                        .filter(wanted)
                        .ifPresent(object -> found.put(reference.field(), reference.partOf(object))));
        return Related.with(json, found);
    }

    private static boolean hasJustChanged(JsonNode object, Instant now) {
        String created = object.at("/metadata/creationTimestamp").asText();
        return object.path("kind").asText().equals(Reference.CONFIG_MAP.name())
                && object.at("/metadata/managedFields")
                        .valueStream()
                        .map(entry -> entry.path("time").asText(created))
                        .anyMatch(time -> !time.equals(created)
                                && Instant.parse(time).plus(ONE_DEPLOYMENT).isAfter(now));
    }
}

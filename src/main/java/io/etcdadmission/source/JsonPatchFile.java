package io.etcdadmission.source;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.yaml.Limits;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads a JSON Patch as the object that its steps would build. Talos takes such patches for its configuration. */
final class JsonPatchFile {
    private JsonPatchFile() {}

    /** Empty unless a step sets something under {@code /cluster/etcd}. */
    static Optional<Located> ofTalos(Located steps) {
        Located root = objectAt(steps);
        for (Located step : steps.children().values()) {
            List<String> path = Stream.of(StringUtils.split(step.text("path"), '/'))
                    .map(token -> token.replace("~1", "/").replace("~0", "~"))
                    .toList();
            Located value = step.children().get("value");
            if (step.text("op").matches("add|replace")
                    && value != null
                    && path.size() < Limits.DEPTH
                    && step.text("path").matches("/(?:cluster/etcd|machine/env|machine/install)(?:/.*)?")) {
                put(root, path, value);
            }
        }
        return Optional.of(root).filter(any -> root.json().at("/cluster/etcd").isObject());
    }

    /** No text stands for such an object, so a fix can only replace one of its values. */
    private static Located objectAt(Located place) {
        return new Located(
                JsonNodeFactory.instance.objectNode(),
                place.line(),
                new LinkedHashMap<>(),
                place.span().irregular(),
                Span.NONE);
    }

    private static void put(Located parent, List<String> path, Located value) {
        if (parent.json() instanceof ObjectNode object) {
            Located child = path.size() == 1 ? value : parent.children().getOrDefault(path.get(0), objectAt(value));
            parent.children().put(path.get(0), child);
            object.set(path.get(0), child.json());
            if (path.size() > 1) {
                put(child, path.subList(1, path.size()), value);
            }
        }
    }
}

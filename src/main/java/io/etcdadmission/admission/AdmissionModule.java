package io.etcdadmission.admission;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import java.io.IOException;
import java.util.List;

/** Makes a review's objects arrive as raw JSON. fabric8 would bind them by kind, which loses fields and spellings. */
final class AdmissionModule extends SimpleModule {
    AdmissionModule() {
        super("admission");
        setMixInAnnotation(AdmissionRequest.class, RawObjects.class);
    }

    interface RawObjects {
        @JsonDeserialize(using = WithoutManagedFields.class)
        void setObject(Object object);

        @JsonDeserialize(using = WithoutManagedFields.class)
        void setOldObject(Object oldObject);

        @JsonDeserialize(using = WithoutManagedFields.class)
        void setOptions(Object options);
    }

    /**
     * Skips {@code metadata.managedFields}: it holds half of a typical object's values, and no rule or default reads
     * it.
     */
    static final class WithoutManagedFields extends JsonDeserializer<JsonNode> {
        private static final JsonDeserializer<? extends JsonNode> TREE =
                JsonNodeDeserializer.getDeserializer(JsonNode.class);
        private static final List<String> PATH = List.of("metadata", "managedFields");

        @Override
        public JsonNode deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return read(parser, context, 0);
        }

        private static JsonNode read(JsonParser parser, DeserializationContext context, int depth) throws IOException {
            if (!parser.isExpectedStartObjectToken()) {
                return TREE.deserialize(parser, context);
            }
            ObjectNode object = context.getNodeFactory().objectNode();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (!name.equals(PATH.get(depth))) {
                    object.set(name, TREE.deserialize(parser, context));
                } else if (depth + 1 < PATH.size()) {
                    object.set(name, read(parser, context, depth + 1));
                } else {
                    parser.skipChildren();
                }
            }
            return object;
        }
    }
}

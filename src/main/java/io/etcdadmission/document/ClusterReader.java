package io.etcdadmission.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.schema.Schemas;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.Uncheck;

/** Turns JSON into a {@link ClusterDocument}. It never fails: what cannot be decoded becomes a {@link TypeFault}. */
public final class ClusterReader {
    private final ObjectMapper mapper;
    private final Schemas schemas;
    private final Optional<Release> assumedRelease;
    private final boolean isSupposed;
    private final Map<Class<?>, Schema> byModel;

    /** Creates a reader. The mapper must have {@link #jacksonModule()} registered. */
    public ClusterReader(ObjectMapper mapper) {
        this(mapper, Optional.empty());
    }

    /** Creates a reader that assumes a release of etcd for the documents that state none. */
    public ClusterReader(ObjectMapper mapper, Optional<Release> assumedRelease) {
        this.assumedRelease = assumedRelease;
        isSupposed = false;
        this.mapper = mapper;

        schemas = new Schemas(mapper, Map.of(Quantity.class, Quantities::isQuantity), member -> Optional.empty());
        byModel = new ConcurrentHashMap<>();
    }

    /** Shares all that the other reader has learnt about the models. */
    ClusterReader(ClusterReader other, Release assumed) {
        assumedRelease = Optional.of(assumed);
        isSupposed = true;
        mapper = other.mapper;

        schemas = other.schemas;
        byModel = other.byModel;
    }

    public static SimpleModule jacksonModule() {
        return new SimpleModule("cluster").setMixInAnnotation(Quantity.class, QuantityAsWritten.class);
    }

    /** Reads an object of the model's type, which lives in the given namespace unless it names its own. */
    public ClusterDocument read(ObjectNode json, String namespace, Class<?> model) {
        return new ClusterDocument(json, namespace, this, byModel.computeIfAbsent(model, schemas::of));
    }

    /** Parses the text that an object's {@code toString} has made. */
    public ObjectNode parse(String json) {
        return Uncheck.get(() -> (ObjectNode) mapper.readTree(json));
    }

    Optional<Release> assumedRelease() {
        return assumedRelease;
    }

    Optional<Release> supposedRelease() {
        return assumedRelease.filter(any -> isSupposed);
    }

    JsonNode treeOf(Object value) {
        return mapper.valueToTree(value);
    }

    <T> T bind(JsonNode decoded, Class<T> type) {
        return Uncheck.get(() -> mapper.treeToValue(decoded, type));
    }

    @JsonDeserialize(using = QuantityText.class)
    private interface QuantityAsWritten {}

    /** fabric8's own deserializer throws on some quantities that Kubernetes accepts. */
    private static final class QuantityText extends JsonDeserializer<Quantity> {
        @Override
        public Quantity deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return new Quantity(parser.getText(), "");
        }
    }
}

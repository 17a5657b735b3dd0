package io.etcdadmission.cluster;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Turns JSON into a {@link ClusterDocument}. It never fails: what cannot be decoded becomes a {@link TypeFault}. */
public final class ClusterReader {
    private final ObjectMapper mapper;
    private final ObjectReader specs;
    private final ObjectReader statuses;
    private final Shape shape;

    /** The mapper must have {@link #jacksonModule()} registered. */
    public ClusterReader(ObjectMapper mapper) {
        this.mapper = mapper;
        specs = mapper.readerFor(Spec.class);
        statuses = mapper.readerFor(EtcdCluster.Status.class);
        shape = Shape.of(mapper.constructType(EtcdCluster.class), mapper.getDeserializationConfig());
    }

    public static SimpleModule jacksonModule() {
        return new SimpleModule("cluster").setMixInAnnotation(Quantity.class, QuantityAsWritten.class);
    }

    /** Reads an object, which lives in the given namespace unless it names its own. The JSON is never changed. */
    public ClusterDocument read(ObjectNode json, String namespace) {
        return new ClusterDocument(json, namespace, this);
    }

    JsonNode treeOf(Object value) {
        return mapper.valueToTree(value);
    }

    Shape shape() {
        return shape;
    }

    Spec specOf(JsonNode decoded) {
        return bind(specs, decoded.path("spec"), Spec.EMPTY);
    }

    EtcdCluster.Status statusOf(JsonNode decoded) {
        return bind(statuses, decoded.path("status"), EtcdCluster.Status.EMPTY);
    }

    private static <T> T bind(ObjectReader binder, JsonNode json, T whenAbsent) {
        try {
            return json.isMissingNode() ? whenAbsent : binder.readValue(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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

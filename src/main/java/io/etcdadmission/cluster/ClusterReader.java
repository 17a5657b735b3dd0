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
import io.etcdadmission.etcd.Release;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.schema.Schemas;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Turns JSON into a {@link ClusterDocument}. It never fails: what cannot be decoded becomes a {@link TypeFault}. */
public final class ClusterReader {
    private final ObjectMapper mapper;
    private final ObjectReader specs;
    private final ObjectReader statuses;
    private final Schemas schemas;
    private final Optional<Release> assumedRelease;
    private final Map<Class<?>, Schema> byModel;

    /** Creates a reader. The mapper must have {@link #jacksonModule()} registered. */
    public ClusterReader(ObjectMapper mapper) {
        this(mapper, Optional.empty());
    }

    /** Creates a reader that assumes a release of etcd for the documents that state none. */
    public ClusterReader(ObjectMapper mapper, Optional<Release> assumedRelease) {
        this.assumedRelease = assumedRelease;
        this.mapper = mapper;
        specs = mapper.readerFor(Spec.class);
        statuses = mapper.readerFor(EtcdCluster.Status.class);
        schemas = new Schemas(mapper, Map.of(Quantity.class, Quantities::isQuantity), member -> Optional.empty());
        byModel = new ConcurrentHashMap<>();
    }

    /** Shares all that the other reader has learnt about the models. */
    ClusterReader(ClusterReader other, Release assumed) {
        assumedRelease = Optional.of(assumed);
        mapper = other.mapper;
        specs = other.specs;
        statuses = other.statuses;
        schemas = other.schemas;
        byModel = other.byModel;
    }

    public static SimpleModule jacksonModule() {
        return new SimpleModule("cluster").setMixInAnnotation(Quantity.class, QuantityAsWritten.class);
    }

    /** Reads an object, which lives in the given namespace unless it names its own. The JSON is never changed. */
    public ClusterDocument read(ObjectNode json, String namespace) {
        return read(json, namespace, EtcdCluster.class);
    }

    /** Reads a document of another form, whose fields and types are given by the model class. */
    public ClusterDocument read(ObjectNode json, String namespace, Class<?> model) {
        return new ClusterDocument(json, namespace, this, byModel.computeIfAbsent(model, schemas::of));
    }

    Optional<Release> assumedRelease() {
        return assumedRelease;
    }

    JsonNode treeOf(Object value) {
        return mapper.valueToTree(value);
    }

    <T> T bind(JsonNode decoded, Class<T> type) {
        return mapper.convertValue(decoded, type);
    }

    Spec specOf(JsonNode decoded) {
        return bind(specs, decoded.path("spec"), Spec.EMPTY);
    }

    /** Binds all but the two large parts, which it takes from another spec. */
    Spec specWith(Spec parts, JsonNode decoded) {
        ObjectNode rest = mapper.createObjectNode();
        decoded.path("spec").forEachEntry(rest::set);
        Spec own = bind(specs, rest.without(List.of("secure", "template")), Spec.EMPTY);
        return new Spec(
                own.provider(),
                own.size(),
                own.version(),
                own.repository(),
                own.clientPort(),
                own.learners(),
                parts.secure(),
                parts.template());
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

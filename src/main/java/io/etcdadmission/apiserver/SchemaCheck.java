package io.etcdadmission.apiserver;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.schema.Schemas;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks objects against their schema at times other than when a request is read. */
public final class SchemaCheck {
    private static final int MAX_LISTED = 25;

    private final ObjectMapper mapper;
    private final Schemas schemas;

    public SchemaCheck(ObjectMapper mapper) {
        this.mapper = mapper;
        schemas = FieldCheck.schemasOf(mapper);
    }

    /**
     * Binds the JSON to the type, after removing its unknown fields and reporting them to {@code dropped}. A wrong type
     * is refused as in a request.
     */
    public <T> T bind(ObjectNode json, Class<T> type, Consumer<String> dropped) {
        new FieldCheck(unknown -> dropped.accept(unknown.description())).apply(json, schemas.of(type));
        return mapper.convertValue(json, type);
    }

    /** Checks the {@link KeptAsWritten} parts. As in Kubernetes, faults that the stored object also has are allowed. */
    public void require(ApiObject object, @Nullable ApiObject stored) {
        Set<ApiError.Cause> faults = faultsIn(object);
        if (!faults.isEmpty() && stored != null) {
            faults.removeAll(faultsIn(stored));
        }
        if (!faults.isEmpty()) {
            throw ApiError.invalid(faults.stream().limit(MAX_LISTED).toList());
        }
    }

    private Set<ApiError.Cause> faultsIn(ApiObject object) {
        Set<ApiError.Cause> faults = new LinkedHashSet<>();
        new FieldCheck(unknown -> {}, faults::add).apply(mapper.valueToTree(object), schemas.of(object.getClass()));
        return faults;
    }
}

package io.etcdadmission.apiserver;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds objects to their schema outside the reading of a request. */
public final class SchemaCheck {
    private static final int MAX_LISTED = 25;

    private final ObjectMapper mapper;
    private final Schemas schemas;

    public SchemaCheck(ObjectMapper mapper) {
        this.mapper = mapper;
        schemas = new Schemas(mapper);
    }

    /** Removes the unknown fields from the JSON, and names them. A wrong type is refused as in a request. */
    public <T> T bind(ObjectNode json, Class<T> type, Consumer<String> dropped) {
        FieldCheck.dropping(schemas, dropped).apply(json, mapper.constructType(type), "");
        return mapper.convertValue(json, type);
    }

    /** Checks the parts that are {@link KeptAsWritten}. As in Kubernetes, a fault that is already stored blocks nothing. */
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
        new FieldCheck(schemas, unknown -> {}, faults::add)
                .apply(mapper.valueToTree(object), mapper.constructType(object.getClass()), "");
        return faults;
    }
}

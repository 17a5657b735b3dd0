package io.etcdadmission.apiserver;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Gives what is served its {@code apiVersion} and {@code kind}. */
final class Documents {
    private record Typed(
            String apiVersion, String kind, @JsonUnwrapped Object members) {}

    private Documents() {}

    static ObjectNode of(String apiVersion, String kind) {
        return JsonNodeFactory.instance.objectNode().put("kind", kind).put("apiVersion", apiVersion);
    }

    static Object metadataOf(ApiObject object) {
        return of(Form.METADATA.apiVersion(), Form.METADATA.kind()).putPOJO("metadata", object.metadata());
    }

    /** For the mapper to write. It copies nothing. */
    static <T extends ApiObject> Object of(Resource<T> resource, T object) {
        return new Typed(resource.apiVersion(), resource.kind(), object);
    }
}

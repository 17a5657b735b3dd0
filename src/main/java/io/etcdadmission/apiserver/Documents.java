package io.etcdadmission.apiserver;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Adds {@code apiVersion} and {@code kind} to the documents that are served. */
public final class Documents {
    private record Typed(
            String apiVersion, String kind, @JsonUnwrapped Object members) {}

    private Documents() {}

    public static ObjectNode of(String apiVersion, String kind) {
        return JsonNodeFactory.instance.objectNode().put("kind", kind).put("apiVersion", apiVersion);
    }

    public static Object metadataOf(ApiObject object) {
        return of("meta.k8s.io/v1", "PartialObjectMetadata").putPOJO("metadata", object.metadata());
    }

    /** Wraps the object for the mapper to write, without copying it. */
    public static <T extends ApiObject> Object of(Resource<T> resource, T object) {
        return new Typed(resource.apiVersion(), resource.kind(), object);
    }
}

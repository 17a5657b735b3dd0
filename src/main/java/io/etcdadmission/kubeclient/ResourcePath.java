package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * Where a resource's objects are served.
 *
 * @param namespace empty for all namespaces, or for a resource that has none
 */
public record ResourcePath(String group, String version, String resource, String namespace) {
    /**
     * An Accept header for metadata only. It has no fallback, so a server refuses rather than sends the whole object.
     */
    public static final String METADATA_ONLY = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";

    public static String root(String group, String version) {
        return (group.isEmpty() ? "/api/" : "/apis/" + encoded(group) + "/") + encoded(version);
    }

    /** Gets the named object, or returns empty when there is no such object. */
    public Optional<JsonNode> find(Api api, String name, String accept) {
        if (name.isEmpty() || !isSegment(name) || !isSegment(namespace)) {
            return Optional.empty();
        }
        try {
            return Optional.of(api.get(collection() + "/" + encoded(name), accept));
        } catch (ApiFailure e) {
            if (e.isNotFound()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public String collection() {
        return root(group, version) + (namespace.isEmpty() ? "" : "/namespaces/" + encoded(namespace)) + "/"
                + encoded(resource);
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    // No object has such a name, and the server would read it as another path.
    private static boolean isSegment(String name) {
        return !name.equals(".") && !name.equals("..") && !name.contains("/") && !name.contains("%");
    }
}

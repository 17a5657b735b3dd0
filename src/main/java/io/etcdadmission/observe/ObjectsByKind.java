package io.etcdadmission.observe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Pages;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads objects by their kind. */
public record ObjectsByKind(Api api) {
    public static final Kind POD = new Kind("", "v1", "Pod", "pods");
    public static final Kind CLAIM = new Kind("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims");
    public static final Kind NODE = new Kind("", "v1", "Node", "nodes");
    public static final Kind NAMESPACE = new Kind("", "v1", "Namespace", "namespaces");
    public static final Kind STATEFUL_SET = new Kind("apps", "v1", "StatefulSet", "statefulsets");
    private static final int PAGE_SIZE = 50;

    public static ResourcePath pathOf(Kind kind, String namespace) {
        return new ResourcePath(kind.group(), kind.version(), kind.resource(), namespace);
    }

    public static boolean isTerminating(JsonNode object) {
        return object.path("metadata").hasNonNull("deletionTimestamp");
    }

    public static String nameOf(JsonNode object) {
        return Fields.NAME.in(object).asText();
    }

    public static String uidOf(JsonNode object) {
        return object.at("/metadata/uid").asText();
    }

    public Optional<ObjectNode> find(Kind kind, String namespace, String name) {
        return pathOf(kind, namespace).find(api, name, Api.JSON).map(ObjectNode.class::cast);
    }

    /** Keeps only the wanted objects in memory. A kind that the cluster does not have has none. */
    public List<ObjectNode> list(Kind kind, String namespace, String labelSelector, Predicate<ObjectNode> wanted) {
        List<ObjectNode> found = new ArrayList<>();
        try {
            Pages.forEach(
                    api,
                    pathOf(kind, namespace),
                    labelSelector,
                    PAGE_SIZE,
                    page -> page.objects().stream()
                            .map(item ->
                                    item.put("apiVersion", kind.apiVersion()).put("kind", kind.name()))
                            .filter(wanted)
                            .forEach(found::add));
        } catch (ApiFailure e) {
            if (e.httpCode() != 404) {
                throw e;
            }
        }
        return found;
    }
}

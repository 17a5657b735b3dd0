package io.etcdadmission.apiserver;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The documents that say which resources there are. A group's first version is its preferred one. */
final class Discovery {
    private Discovery() {}

    /** By path. */
    static Map<String, ObjectNode> legacy(Registry registry) {
        Map<String, ObjectNode> documents = new HashMap<>();
        ObjectNode root = Documents.of("v1", "APIGroupList");
        ArrayNode groups = root.putArray("groups");
        documents.put("/apis", root);
        registry.groups().forEach((name, versions) -> {
            ObjectNode group = groups.addObject().put("name", name);
            ArrayNode listed = group.putArray("versions");
            versions.forEach((version, resources) -> {
                String apiVersion = name + "/" + version;
                listed.addObject().put("groupVersion", apiVersion).put("version", version);
                documents.put("/apis/" + apiVersion, resourceList(apiVersion, resources));
            });
            group.set("preferredVersion", listed.get(0));
            documents.put("/apis/" + name, Documents.of("v1", "APIGroup").setAll(group));
        });
        return documents;
    }

    private static ObjectNode resourceList(String apiVersion, List<Resource<?>> resources) {
        ObjectNode list = Documents.of("v1", "APIResourceList").put("groupVersion", apiVersion);
        for (Resource<?> resource : resources) {
            ObjectNode entry = list.withArrayProperty("resources")
                    .addObject()
                    .put("name", resource.plural())
                    .put("singularName", resource.singular())
                    .put("namespaced", resource.isNamespaced())
                    .put("kind", resource.kind());
            addVerbs(resource, entry);
        }
        return list;
    }

    static ObjectNode aggregated(Registry registry) {
        ObjectNode root = Documents.of(Form.DISCOVERY.apiVersion(), Form.DISCOVERY.kind());
        root.putObject("metadata");
        ArrayNode items = root.putArray("items");
        registry.groups().forEach((name, versions) -> {
            ObjectNode group = items.addObject();
            group.putObject("metadata").put("name", name);
            versions.forEach((version, resources) -> {
                ObjectNode listed =
                        group.withArrayProperty("versions").addObject().put("version", version);
                resources.forEach(resource ->
                        describe(resource, listed.withArrayProperty("resources").addObject()));
                listed.put("freshness", "Current");
            });
        });
        return root;
    }

    private static void describe(Resource<?> resource, ObjectNode entry) {
        entry.put("resource", resource.plural());
        entry.putObject("responseKind")
                .put("group", resource.group())
                .put("version", resource.version())
                .put("kind", resource.kind());
        entry.put("scope", resource.isNamespaced() ? "Namespaced" : "Cluster")
                .put("singularResource", resource.singular());
        addVerbs(resource, entry);
    }

    private static void addVerbs(Resource<?> resource, ObjectNode entry) {
        resource.verbs().stream().map(Verb::toString).forEach(entry.putArray("verbs")::add);
    }
}

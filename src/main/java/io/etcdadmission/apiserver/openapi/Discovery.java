package io.etcdadmission.apiserver.openapi;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.Registry;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.Verb;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The documents that say which resources there are. A group's first version is its preferred one. */
public final class Discovery {
    private Discovery() {}

    /** Returns the unaggregated discovery documents, by path. */
    public static Map<String, ObjectNode> legacy(Registry registry) {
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
                documents.put("/apis/" + apiVersion, resourceList(registry, apiVersion, resources));
            });
            group.set("preferredVersion", listed.get(0));
            documents.put("/apis/" + name, Documents.of("v1", "APIGroup").setAll(group));
        });
        return documents;
    }

    private static ObjectNode resourceList(Registry registry, String apiVersion, List<Resource<?>> resources) {
        ObjectNode list = Documents.of("v1", "APIResourceList").put("groupVersion", apiVersion);
        ArrayNode entries = list.putArray("resources");
        for (Resource<?> resource : resources) {
            addShortNames(resource, addEntry(entries, resource.plural(), resource.singular(), resource, resource));
            registry.subresourcesOf(resource).forEach((name, view) -> {
                ObjectNode entry = addEntry(entries, resource.plural() + "/" + name, "", resource, view);
                if (!view.apiVersion().equals(apiVersion)) {
                    entry.put("group", view.group()).put("version", view.version());
                }
            });
        }
        return list;
    }

    private static ObjectNode addEntry(
            ArrayNode entries, String name, String singular, Resource<?> owner, Resource<?> served) {
        ObjectNode entry = entries.addObject()
                .put("name", name)
                .put("singularName", singular)
                .put("namespaced", owner.isNamespaced())
                .put("kind", served.kind());
        addVerbs(served, entry);
        return entry;
    }

    public static ObjectNode aggregated(Registry registry) {
        ObjectNode root = Documents.of(RequestedKind.DISCOVERY.apiVersion(), RequestedKind.DISCOVERY.kind());
        root.putObject("metadata");
        ArrayNode items = root.putArray("items");
        registry.groups().forEach((name, versions) -> {
            ObjectNode group = items.addObject();
            group.putObject("metadata").put("name", name);
            versions.forEach((version, resources) -> {
                ObjectNode listed =
                        group.withArrayProperty("versions").addObject().put("version", version);
                resources.forEach(resource -> describe(
                        registry,
                        resource,
                        listed.withArrayProperty("resources").addObject()));
                listed.put("freshness", "Current");
            });
        });
        return root;
    }

    private static void describe(Registry registry, Resource<?> resource, ObjectNode entry) {
        entry.put("resource", resource.plural())
                .set("responseKind", OpenApiDefinitions.kindOf(resource, resource.kind()));
        entry.put("scope", resource.isNamespaced() ? "Namespaced" : "Cluster")
                .put("singularResource", resource.singular());
        addVerbs(resource, entry);
        addShortNames(resource, entry);
        registry.subresourcesOf(resource).forEach((name, view) -> {
            ObjectNode below =
                    entry.withArrayProperty("subresources").addObject().put("subresource", name);
            below.set("responseKind", OpenApiDefinitions.kindOf(view, view.kind()));
            addVerbs(view, below);
        });
    }

    private static void addShortNames(Resource<?> resource, ObjectNode entry) {
        resource.shortNames()
                .forEach(name -> entry.withArrayProperty("shortNames").add(name));
    }

    private static void addVerbs(Resource<?> resource, ObjectNode entry) {
        resource.verbs().stream().map(Verb::toString).forEach(entry.putArray("verbs")::add);
    }
}

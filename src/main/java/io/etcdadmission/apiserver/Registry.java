package io.etcdadmission.apiserver;

import io.etcdadmission.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The registered resources by group and version, each in the order of registration. */
public final class Registry {
    private final Map<String, Map<String, List<Resource<?>>>> groups = new LinkedHashMap<>();

    private final Map<String, Map<String, Resource<?>>> subresources = new HashMap<>();

    Registry(List<Resource<?>> resources) {
        resources.forEach(this::add);
    }

    private void add(Resource<?> resource) {
        if (!resource.hasHandler()) {
            throw new IllegalStateException(resource.fullName() + " has no verbs; give it storage or a handler");
        }
        List<Resource<?>> siblings = groups.computeIfAbsent(resource.group(), group -> new LinkedHashMap<>())
                .computeIfAbsent(resource.version(), version -> new ArrayList<>());
        for (Resource<?> sibling : siblings) {
            if (sibling.plural().equals(resource.plural()) || sibling.kind().equals(resource.kind())) {
                String what = sibling.plural().equals(resource.plural()) ? resource.plural() : resource.kind();
                throw new IllegalStateException(
                        what + " is registered twice in " + resource.apiVersion() + "; remove one");
            }
        }
        siblings.add(resource);
        subresources.put(pathOf(resource), viewsOf(resource));
    }

    private static <T extends ApiObject> Map<String, Resource<?>> viewsOf(Resource<T> resource) {
        Map<String, Resource<?>> views = new TreeMap<>();
        if (resource.handler() instanceof Handler.Getter<T> objects) {
            for (Subresource<T, ?> view : Traits.subresourcesOf(resource)) {
                if (!Names.isDnsLabel(view.name()) || views.put(view.name(), view.on(resource, objects)) != null) {
                    throw new IllegalStateException(resource.fullName() + "/" + view.name()
                            + " cannot be served; give each subresource a DNS label of its own");
                }
            }
        }
        return views;
    }

    /** Returns the resource's subresources, by name. */
    public Map<String, Resource<?>> subresourcesOf(Resource<?> resource) {
        return subresources.getOrDefault(pathOf(resource), Map.of());
    }

    private static String pathOf(Resource<?> resource) {
        return resource.apiVersion() + "/" + resource.plural();
    }

    public Map<String, Map<String, List<Resource<?>>>> groups() {
        return groups;
    }

    /** The resources of each group and version. */
    public List<List<Resource<?>>> versions() {
        return groups.values().stream()
                .flatMap(versions -> versions.values().stream())
                .toList();
    }

    public Optional<Resource<?>> find(Target target) {
        return groups.getOrDefault(target.group(), Map.of()).getOrDefault(target.version(), List.of()).stream()
                .filter(resource -> resource.plural().equals(target.resource()))
                .findFirst();
    }
}

package io.etcdadmission.apiserver;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The registered resources by group and version, each in the order of registration. */
final class Registry {
    private final Map<String, Map<String, List<Resource<?>>>> groups = new LinkedHashMap<>();

    Registry(List<Resource<?>> resources) {
        resources.forEach(this::add);
    }

    private void add(Resource<?> resource) {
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
    }

    Map<String, Map<String, List<Resource<?>>>> groups() {
        return groups;
    }

    /** The resources of each group and version. */
    List<List<Resource<?>>> versions() {
        return groups.values().stream()
                .flatMap(versions -> versions.values().stream())
                .toList();
    }

    Optional<Resource<?>> find(Target target) {
        return groups.getOrDefault(target.group(), Map.of()).getOrDefault(target.version(), List.of()).stream()
                .filter(resource -> resource.plural().equals(target.resource()))
                .findFirst();
    }
}

package io.etcdadmission.audit;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.GroupVersion;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import io.etcdadmission.text.UserText;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Names an object's controlling owner in the form that kubectl accepts as an argument. */
final class Owners {

    record Owner(String argument, boolean isNamespaced) {
        String command(String namespace) {
            String word = (argument.startsWith("-") ? "-- " : "") + UserText.forShell(argument);
            return UserText.oneLine("kubectl edit " + (isNamespaced ? "-n " + namespace + " " : "") + word);
        }
    }

    private final RestMapper mapper;
    // Cached, as the mapper would otherwise reload discovery for each object whose owner's CRD is gone.
    private final Map<List<String>, Optional<ApiResource>> resources = new HashMap<>();

    Owners(RestMapper mapper) {
        this.mapper = mapper;
    }

    Optional<Owner> of(ClusterDocument object) {
        return object.written(Fields.OWNERS)
                .valueStream()
                .filter(reference -> reference.path("controller").booleanValue())
                .findFirst()
                .map(this::owner);
    }

    private Owner owner(JsonNode reference) {
        String kind = reference.path("kind").asText();
        // Any version will do, as the reference may be older than those that are served.
        String group = GroupVersion.parse(reference.path("apiVersion").asText()).group();
        Optional<ApiResource> resource = resources.computeIfAbsent(List.of(kind, group), key -> find(kind, group));
        String type = resource.map(ApiResource::qualifiedName)
                .orElse(kind.toLowerCase(Locale.ROOT) + (group.isEmpty() ? "" : "." + group));
        return new Owner(
                type + "/" + reference.path("name").asText(),
                resource.map(ApiResource::namespaced).orElse(true));
    }

    private Optional<ApiResource> find(String kind, String group) {
        try {
            return Optional.of(mapper.forKind(kind, group, "").first());
        } catch (NoMatch e) {
            return Optional.empty();
        }
    }
}

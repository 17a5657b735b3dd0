package io.etcdadmission.restmapper;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ResourcePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Asks a cluster what it serves. That takes two calls with aggregated discovery, else one more per group version. */
final class Discovery {
    private static final String AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=%s;as=APIGroupDiscoveryList";
    private static final String ACCEPT =
            String.join(",", AGGREGATED.formatted("v2"), AGGREGATED.formatted("v2beta1"), Api.JSON);

    private final Api api;
    private final List<ApiResource> resources = new ArrayList<>();
    private final List<GroupVersion> failed = new ArrayList<>();

    private Discovery(Api api) {
        this.api = api;
    }

    static Catalog load(Api api) {
        Discovery discovery = new Discovery(api);
        discovery.readRoot("/api");
        discovery.readRoot("/apis");
        return new Catalog(List.copyOf(discovery.resources), List.copyOf(discovery.failed));
    }

    private void readRoot(String path) {
        JsonNode root;
        try {
            root = api.get(path, ACCEPT);
        } catch (ApiFailure e) {
            // An extension server has no core group.
            if (e.isNotFound() && path.equals("/api")) {
                return;
            }
            throw e;
        }
        switch (root.path("kind").asText()) {
            case "APIGroupDiscoveryList" -> root.path("items").forEach(this::readAggregated);
            case "APIVersions" -> texts(root.path("versions")).forEach(version -> fetch(new GroupVersion("", version)));
            case "APIGroupList" -> root.path("groups").forEach(this::fetchGroup);
            default ->
                throw new ApiFailure(
                        "the server's " + path + " is not a discovery document; check that it is the API server");
        }
    }

    /** Reads one group of aggregated discovery, which lists its versions in order of preference. */
    private void readAggregated(JsonNode group) {
        for (JsonNode version : group.path("versions")) {
            GroupVersion place = new GroupVersion(
                    group.at("/metadata/name").asText(""),
                    version.path("version").asText());
            if (version.path("freshness").asText().equals("Stale")) {
                failed.add(place);
                continue;
            }
            for (JsonNode entry : version.path("resources")) {
                add(
                        place,
                        entry,
                        entry.path("resource").asText(),
                        entry.path("singularResource").asText(""),
                        entry.at("/responseKind/kind").asText(""),
                        entry.path("scope").asText().equals("Namespaced"));
            }
        }
    }

    private void fetchGroup(JsonNode group) {
        Stream.concat(
                        Stream.of(group.path("preferredVersion")),
                        group.path("versions").valueStream())
                .map(version -> version.path("version").asText(""))
                .filter(version -> !version.isEmpty())
                .distinct()
                .forEach(version -> fetch(new GroupVersion(group.path("name").asText(), version)));
    }

    private void fetch(GroupVersion place) {
        try {
            for (JsonNode entry : api.get(ResourcePath.root(place.group(), place.version()), Api.JSON)
                    .path("resources")) {
                add(
                        place,
                        entry,
                        entry.path("name").asText(),
                        entry.path("singularName").asText(""),
                        entry.path("kind").asText(""),
                        entry.path("namespaced").asBoolean());
            }
        } catch (ApiFailure e) {
            failed.add(place);
        }
    }

    private void add(
            GroupVersion place, JsonNode entry, String plural, String singular, String kind, boolean namespaced) {
        // A resource without a kind is listed only for its subresources.
        if (!plural.contains("/") && !kind.isEmpty()) {
            resources.add(new ApiResource(
                    place.group(),
                    place.version(),
                    plural,
                    singular.isEmpty() ? kind.toLowerCase(Locale.ROOT) : singular,
                    kind,
                    namespaced,
                    texts(entry.path("shortNames")),
                    texts(entry.path("categories"))));
        }
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}

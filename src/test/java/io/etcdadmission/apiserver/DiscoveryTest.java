package io.etcdadmission.apiserver;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
    private final Kit kit = Kit.shop();

    @Test
    void groupsAndVersionsAreInTheOrderOfRegistration() {
        JsonNode groups = kit.get("/apis").json().get("groups");
        assertThat(groups.findValuesAsText("name")).containsExactly("shop.example", "sites.example");
        assertThat(kit.get("/apis/shop.example/").json()).isEqualTo(yaml("""
                kind: APIGroup
                apiVersion: v1
                name: shop.example
                versions:
                  - &first {groupVersion: shop.example/v2, version: v2}
                  - {groupVersion: shop.example/v1, version: v1}
                  - {groupVersion: shop.example/v3, version: v3}
                preferredVersion: *first
                """));
    }

    @Test
    void verbsFollowFromTheHandler() {
        assertThat(kit.get("/apis/shop.example/v1").json().get("resources"))
                .isEqualTo(yaml("[{name: parts, singularName: part, namespaced: true, kind: Part, verbs: [get]}]"));
        assertThat(kit.get("/apis/sites.example/v1").json().get("resources"))
                .isEqualTo(
                        yaml(
                                "[{name: depots, singularName: depot, namespaced: false, kind: Depot, verbs: [create, get, list]}]"));
    }

    @Test
    void aggregatedDiscoverySaysTheSame() {
        Kit.Answer answer = kit.get(
                "/apis",
                "Accept",
                "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json");
        assertThat(answer.response().getContentType())
                .isEqualTo("application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList");
        assertThat(answer.json()
                        .at("/items/0/versions")
                        .valueStream()
                        .map(version -> version.get("version").asText()))
                .containsExactly("v2", "v1", "v3");
        assertThat(answer.json().at("/items/1")).isEqualTo(yaml("""
                metadata: {name: sites.example}
                versions:
                  - version: v1
                    freshness: Current
                    resources:
                      - resource: depots
                        responseKind: {group: sites.example, version: v1, kind: Depot}
                        scope: Cluster
                        singularResource: depot
                        verbs: [create, get, list]
                """));
    }

    @Test
    void theVersionIsWhatWasGiven() {
        assertThat(kit.get("/version").json()).isEqualTo(yaml("{gitVersion: v1.2.3}"));
    }

    @Test
    void everyReferenceInOpenApiResolvesAndEveryOperationHasItsOwnId() {
        List<String> urls = new ArrayList<>(kit.get("/openapi/v3").json().findValuesAsText("serverRelativeURL"));
        assertThat(urls).hasSize(4).allMatch(url -> url.matches("/openapi/v3/apis/.+\\?hash=\\w+"));
        urls.add("/openapi/v2");
        for (String url : urls) {
            JsonNode document = kit.get(url).json();
            assertThat(document.findValuesAsText("$ref"))
                    .isNotEmpty()
                    .allMatch(reference ->
                            document.at(reference.substring(1).replace("#", "")).isObject());
            assertThat(document.findValuesAsText("operationId")).isNotEmpty().doesNotHaveDuplicates();
        }
    }

    @Test
    void schemasFollowFromTheJavaTypes() {
        JsonNode definitions = kit.get("/openapi/v2").json().get("definitions");
        JsonNode part = definitions.get("example.shop.v2.Part");
        assertThat(part.get("description").asText()).isEqualTo("A part.");
        assertThat(part.get("required")).isEqualTo(yaml("[spec]"));
        assertThat(part.get("x-kubernetes-group-version-kind"))
                .isEqualTo(yaml("[{group: shop.example, version: v2, kind: Part}]"));
        assertThat(definitions.get("io.etcdadmission.apiserver.KitPartSpec").get("properties"))
                .isEqualTo(yaml("""
                count: {type: integer, format: int32, description: How many.}
                grams: {type: integer, format: int64}
                price: {type: number, format: double}
                isSpare: {type: boolean}
                colour: {type: string}
                sizes: {type: object, additionalProperties: {type: integer, format: int32}}
                within: {type: array, items: {$ref: "#/definitions/io.etcdadmission.apiserver.KitPartSpec"}, description: What it is made of.}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                """));
    }

    @Test
    void openApiHasAPathForEachVerbAndScope() {
        assertThat(kit.get("/openapi/v2")
                        .json()
                        .get("paths")
                        .propertyStream()
                        .filter(path -> path.getKey().matches(".*(v2|sites).*"))
                        .flatMap(path ->
                                path.getValue().propertyStream().map(method -> method.getKey() + " " + path.getKey())))
                .containsExactlyInAnyOrder(
                        "post /apis/shop.example/v2/namespaces/{namespace}/parts",
                        "get /apis/shop.example/v2/namespaces/{namespace}/parts",
                        "get /apis/shop.example/v2/namespaces/{namespace}/parts/{name}",
                        "get /apis/shop.example/v2/parts",
                        "post /apis/sites.example/v1/depots",
                        "get /apis/sites.example/v1/depots",
                        "get /apis/sites.example/v1/depots/{name}");
    }
}

package io.etcdadmission.apiserver;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.apiserver.routing.Age;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NegotiationTest {
    private static final String TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io";

    private final Kit kit = Kit.shop();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                              | application/json
            */*                                                             | application/json
            application/*                                                   | application/json
            APPLICATION/YAML                                                | application/yaml
            application/json; charset=utf-8                                 | application/json
            application/yaml, application/json                              | application/yaml
            application/yaml;q=0.5, application/json;q=0.9                  | application/json
            */*, application/yaml                                           | application/yaml
            */*, application/yaml;q=0.9                                     | application/json
            */*, application/json;q=0                                       | application/yaml
            */*;q=0.5, application/json;q=0.1                               | application/yaml
            application/vnd.kubernetes.protobuf, application/json           | application/json
            text/html, nonsense, a/b@c, application/json;q=x, application/yaml | application/yaml
            application/json;=1, application/yaml                           | application/yaml
            application/json;as=Table;v=v1;g=meta.k8s.io, application/json  | application/json;g=meta.k8s.io;v=v1;as=Table
            application/json;as=Table;v=v1;g=meta.k8s.io;q=0.1, application/json | application/json
            application/json;as=Table;v=v9;g=meta.k8s.io, application/json  | application/json
            application/yaml;as=Table;v=v1;g=meta.k8s.io                    | application/yaml;g=meta.k8s.io;v=v1;as=Table
            """)
    void theBestAcceptedTypeIsServed(String accept, String served) {
        Kit.Answer answer = kit.get(Kit.PARTS, "Accept", accept);
        assertThat(answer.code()).isEqualTo(200);
        assertThat(answer.response().getContentType()).isEqualTo(served);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "text/html",
                "application/json;q=0",
                "application/json;as=PartialObjectMetadata;v=v1;g=meta.k8s.io",
                ","
            })
    void anythingElseIsNotAcceptable(String accept) {
        assertThat(kit.get(Kit.PARTS, "Accept", accept).refusal(406)).contains("application/json, application/yaml");
    }

    @Test
    void aTableIsForResourcesAlone() {
        assertThat(kit.get("/apis", "Accept", TABLE).refusal(406)).doesNotContain("Table");
    }

    @Test
    void yamlSaysWhatJsonSays() {
        // A label "on: yes" must stay text under YAML 1.1.
        for (String url : List.of(Kit.PARTS, Kit.PARTS + "/bolt", Kit.PARTS + "/absent", "/apis", "/openapi/v2")) {
            assertThat(yaml(kit.get(url, "Accept", "application/yaml").text()))
                    .isEqualTo(kit.get(url).json());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/apis,200,APIGroupList",
        "/apis/shop.example,200,APIGroup",
        "/apis/shop.example/v2,200,APIResourceList",
        "/absent,404,Status",
        Kit.PARTS + ",406,Status"
    })
    void protobufIsForDiscoveryAndStatus(String url, int code, String kind) {
        Kit.Answer answer = kit.get(url, "Accept", "application/vnd.kubernetes.protobuf");
        assertThat(answer.code()).isEqualTo(code);
        assertThat(answer.response().getContentType()).isEqualTo("application/vnd.kubernetes.protobuf");
        assertThat(answer.text()).startsWith("k8s\0").contains(kind + "\022");
    }

    @Test
    void aTableHasTheNameTheColumnsAndTheAge() {
        JsonNode table = kit.get(Kit.PARTS + "?limit=1", "Accept", TABLE).json();
        assertThat(table.get("columnDefinitions").findValuesAsText("name"))
                .containsExactly("Name", "Count", "Colour", "Age");
        assertThat(table.get("columnDefinitions").findValuesAsText("format")).containsExactly("name", "", "", "");
        assertThat(table.at("/metadata/continue").asText()).isNotEmpty();
        assertThat(table.get("rows")).isEqualTo(yaml("""
                - cells: [bolt, 2, null, <unknown>]
                  object:
                    {apiVersion: meta.k8s.io/v1, kind: PartialObjectMetadata, metadata: {name: bolt, namespace: prod, labels: {"on": "yes"}}}
                """));
    }

    @Test
    void aRowIncludesAsMuchOfItsObjectAsIsAskedFor() {
        String url = Kit.PARTS + "/cog?includeObject=";
        assertThat(kit.get(url + "Object", "Accept", TABLE).json().at("/rows/0/object"))
                .isEqualTo(kit.get(url).json());
        assertThat(kit.get(url + "None", "Accept", TABLE).json().at("/rows/0"))
                .isEqualTo(yaml("{cells: [cog, 3, null, <unknown>]}"));
        assertThat(kit.get(url + "All", "Accept", TABLE).refusal(400)).contains("use Metadata, Object, None");
    }

    @ParameterizedTest
    @CsvSource({
        "PT-1S,0s",
        "PT119S,119s",
        "PT2M,2m",
        "PT9M59S,9m59s",
        "PT10M30S,10m",
        "PT179M,179m",
        "PT3H,3h",
        "PT7H59M,7h59m",
        "PT8H30M,8h",
        "PT47H,47h",
        "P2D,2d",
        "P7DT23H,7d23h",
        "P8DT1H,8d",
        "P729D,729d",
        "P730D,2y",
        "P731D,2y1d",
        "P2921D,8y"
    })
    void agesAreWrittenAsKubernetesWritesThem(Duration age, String expected) {
        assertThat(Age.of(
                        "2020-01-01T00:00:00Z",
                        Instant.parse("2020-01-01T00:00:00Z").plus(age)))
                .isEqualTo(expected);
    }
}

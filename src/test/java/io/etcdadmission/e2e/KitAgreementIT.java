package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.etcdadmission.apiserver.Kit;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The kit's selectors and protobuf, against a real API server's. */
@ExtendWith(KubeTools.class)
class KitAgreementIT {
    private static final JsonNode CASES = yaml(Path.of("src/test/resources/selectors.yaml"));
    private static final String NAMESPACE = "selectors";

    @AutoClose
    static ControlPlane plane;

    static HttpClient http;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        plane = ControlPlane.start(folder);
        http = plane.certificate().trustingClient();
        plane.kubectl("create", "namespace", NAMESPACE).succeeded();
        for (Map.Entry<String, JsonNode> object : CASES.get("objects").properties()) {
            plane.kubectlOn(
                            yaml("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, namespace: %s, labels: %s}}"
                                    .formatted(object.getKey(), NAMESPACE, object.getValue())),
                            "create")
                    .succeeded();
        }
    }

    static Stream<Arguments> selectors() {
        return Stream.of("labelSelector", "fieldSelector")
                .flatMap(kind -> CASES.get(kind).valueStream().map(selector -> arguments(kind, selector.asText())));
    }

    @ParameterizedTest
    @MethodSource("selectors")
    void aSelectorSelectsOrIsRefusedAlike(String kind, String selector) throws Exception {
        String query = "?" + kind + "=" + URLEncoder.encode(selector, UTF_8);
        JsonNode real = json(new String(
                fetch("/api/v1/namespaces/" + NAMESPACE + "/configmaps" + query, "application/json"), UTF_8));
        JsonNode ours = Kit.withLabels(NAMESPACE, CASES.get("objects"))
                .get("/apis/shop.example/v2/parts" + query)
                .json();
        assertThat(ours.path("code")).as(real.toString()).isEqualTo(real.path("code"));
        assertThat(ours.path("items").findValuesAsText("name"))
                .isEqualTo(real.path("items").findValuesAsText("name"));
    }

    @ParameterizedTest
    @CsvSource({
        "/apis,''",
        "/apis/autoscaling,''",
        "/apis/apps/v1,''",
        "/apis,;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList",
        "/apis/apps/v1/namespaces/default/deployments/absent,''",
        "/api/v1/pods?resourceVersionMatch=Exact,''"
    })
    void protobufHasTheSameFields(String path, String parameters) throws Exception {
        JsonNode document = json(new String(fetch(path, "application/json" + parameters), UTF_8));
        List<String> real = fieldsOf(fetch(path, "application/vnd.kubernetes.protobuf" + parameters));
        assertThat(real).hasSizeGreaterThan(6);
        assertThat(fieldsOf(Kit.protobufOf(document))).isEqualTo(real);
    }

    private static List<String> fieldsOf(byte[] encoded) {
        assertThat(encoded).startsWith("k8s\0".getBytes(UTF_8));
        List<String> fields = new ArrayList<>();
        flatten("", ByteString.copyFrom(encoded).substring(4), fields);
        return fields;
    }

    /** Each value with its field numbers. Go also writes zero values, which mean the same as none. */
    private static void flatten(String numbers, ByteString bytes, List<String> fields) {
        try {
            if (!bytes.isEmpty() && !bytes.toStringUtf8().matches("[ -~]+")) {
                UnknownFieldSet.parseFrom(bytes).asMap().forEach((number, field) -> {
                    field.getVarintList().stream()
                            .filter(value -> value != 0)
                            .forEach(value -> fields.add(numbers + number + "=" + value));
                    field.getLengthDelimitedList().forEach(value -> flatten(numbers + number + ".", value, fields));
                });
            } else if (!bytes.isEmpty()) {
                fields.add(numbers + "=" + bytes.toStringUtf8());
            }
        } catch (InvalidProtocolBufferException e) {
            throw new AssertionError(numbers, e);
        }
    }

    private static byte[] fetch(String path, String accept) throws Exception {
        return http.send(plane.request(path).header("Accept", accept).build(), HttpResponse.BodyHandlers.ofByteArray())
                .body();
    }
}

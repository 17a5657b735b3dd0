package io.etcdadmission.apiserver;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreateTest {
    private static final String STRAY = """
            {"metadata": {"label": {}}, "spec": {"count": 1, "count": 2, "within": [{"color": "red"}], "free": {"any": [1]}}}""";

    private final Kit kit = Kit.shop();

    @Test
    void theHandlerGetsTheObjectInThePathsNamespace() {
        String spec =
                "{count: 1, grams: 5000000000, price: 1.5, isSpare: true, sizes: {a: 1}, within: [{count: 2}], free: {a: [null, {}]}}";
        Kit.Answer answer = kit.send("POST", Kit.PARTS, yaml("{kind: Part, metadata: null, spec: " + spec + "}"));
        assertThat(answer.code()).isEqualTo(201);
        assertThat(answer.json())
                .isEqualTo(yaml(
                        "{apiVersion: shop.example/v2, kind: Part, metadata: {namespace: prod}, spec: " + spec + "}"));
        assertThat(kit.send("POST", "/apis/sites.example/v1/depots", yaml("metadata: {name: a, namespace: b}"))
                        .json()
                        .get("metadata"))
                .isEqualTo(yaml("name: a"));
    }

    @Test
    void strictRefusesUnknownAndRepeatedFields() {
        assertThat(kit.send("POST", Kit.PARTS + "?fieldValidation=Strict", STRAY)
                        .refusal(400))
                .isEqualTo(
                        "strict decoding error: duplicate field \"spec.count\"; keep one, unknown field \"metadata.label\"; write labels,"
                                + " unknown field \"spec.within[0].color\"; write colour");
    }

    @ParameterizedTest
    @CsvSource({"'',3", "Warn,3", "Ignore,0"})
    void otherwiseTheyAreDropped(String validation, int warnings) {
        Kit.Answer answer = kit.send("POST", Kit.PARTS + "?fieldValidation=" + validation, STRAY);
        assertThat(answer.json().get("spec")).isEqualTo(yaml("{count: 2, within: [{count: 0}], free: {any: [1]}}"));
        assertThat(answer.json().get("metadata")).isEqualTo(yaml("namespace: prod"));
        assertThat(answer.response().getHeaders("Warning"))
                .hasSize(warnings)
                .allMatch(header -> header.matches("299 - \"\\w+ field \\\\\".*\\\\\"; [\\w ]+\""));
    }

    @Test
    void warningsStayOnOneLineAndWithinTheHeaders() {
        ObjectNode body = (ObjectNode) yaml("spec: {}");
        IntStream.range(0, 1000).forEach(i -> body.put("\r\n" + i + "語".repeat(200), 1));
        List<String> warnings = kit.send("POST", Kit.PARTS, body).response().getHeaders("Warning");
        assertThat(String.join("", warnings))
                .hasSizeLessThan(4200)
                .doesNotContain("\n", "\r")
                .matches("[ -\\xff]+")
                .endsWith("more warnings are not shown\"");
        assertThat(kit.send("POST", Kit.PARTS + "?fieldValidation=Strict", body).refusal(400))
                .endsWith("990 more fields are unknown or repeated");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                | 400 | the body is empty; send one Part as JSON
            []                                                | 400 | not a JSON object
            {"spec":                                          | 400 | truncated at line 1
            kind: Part                                        | 400 | malformed or truncated at line 1
            {"spec": {}} {}                                   | 400 | more JSON follows
            {"kind": "Depot"}                                 | 400 | kind is "Depot"; this path takes Part
            {"kind": {}}                                      | 400 | kind is an object
            {"apiVersion": "shop.example/v1"}                 | 400 | this path takes shop.example/v2
            {"metadata": {"namespace": "dev"}, "spec": {}}    | 400 | but the path names "prod"
            {"metadata": []}                                  | 400 | metadata is a list; write an object
            {"metadata": {"labels": {"a": 1}}}                | 400 | metadata.labels[a] is 1; write a string
            {"spec": {"count": "3"}}                          | 400 | spec.count is "3"; write a whole number
            {"spec": {"count": 3.5}}                          | 400 | spec.count is 3.5
            {"spec": {"count": 3000000000}}                   | 400 | of 32 bits
            {"spec": {"grams": 30000000000000000000}}         | 400 | of 64 bits
            {"spec": {"price": true}}                         | 400 | write a number
            {"spec": {"isSpare": "yes"}}                      | 400 | write true or false
            {"spec": {"within": {}}}                          | 400 | write a list
            {"spec": {"within": [null]}}                      | 400 | spec.within[0] is null
            {"spec": {"free": "a"}}                           | 400 | write an object
            {"spec": null}                                    | 422 | spec: is required
            """)
    void aBadBodyIsRefusedWithItsCause(String body, int code, String message) {
        assertThat(kit.send("POST", Kit.PARTS, body).refusal(code)).contains(message);
    }

    @Test
    void bodiesPastALimitAreRefused() {
        assertThat(kit.send("POST", Kit.PARTS, "{\"a\":".repeat(201)).refusal(400))
                .contains("past a limit");
        assertThat(kit.send("POST", Kit.PARTS, "{\"spec\": {\"within\": [" + "{},".repeat(65_000) + "{}]}}")
                        .refusal(400))
                .contains("more than 65000 objects");
    }

    @Test
    void theDeepestBodyAllowedIsEchoed() {
        String body = "{\"spec\": {\"free\": " + "{\"a\":".repeat(198) + "1" + "}".repeat(200);
        assertThat(kit.send("POST", Kit.PARTS, body).code()).isEqualTo(201);
    }

    @Test
    void onlyJsonIsTaken() {
        assertThat(kit.send("POST", Kit.PARTS, "spec: {}", "Content-Type", "application/yaml")
                        .refusal(415))
                .contains("send application/json");
        assertThat(kit.send(
                                "POST",
                                Kit.PARTS,
                                "\uFEFF{\"spec\": {}}\r\n",
                                "Content-Type",
                                "Application/JSON; charset=UTF-8")
                        .code())
                .isEqualTo(201);
        assertThat(kit.send("POST", Kit.PARTS + "?fieldValidation=strict", "{}").refusal(400))
                .contains("use Warn, Strict, Ignore");
    }
}

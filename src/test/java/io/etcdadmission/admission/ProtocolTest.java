package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.updateReview;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.request;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.header;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.HttpMethod;
import org.springframework.mock.web.MockHttpServletResponse;

/** What both hooks do with requests of every shape. Reviews are written as merge patches on a sound update. */
class ProtocolTest extends HookSlice {
    private static final String SOUND = review("{}").toString();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: admission.k8s.io/v1beta1",
                "request: {uid: \"${6*7}\\n\\\"é\"}",
                "{future: [1], request: {future: {a: 1}, options: {kind: UpdateOptions}}}",
                "request: {kind: null, resource: null, userInfo: null, name: null, namespace: null}",
                "request: {operation: CONNECT, object: {spec: {size: 9, provider: null}}, oldObject: null}",
                "request: {subResource: status, object: {spec: {size: x, provider: null}}}",
                "request: {operation: DELETE, object: null, oldObject: {spec: {size: x}}}",
                "request: {operation: DELETE, object: null, oldObject: null}"
            })
    void passes(String difference) throws Exception {
        for (String hook : HOOKS) {
            JsonNode response = respond(hook, review(difference));
            assertThat(allowed(response)).isTrue();
            assertThat(patch(response)).isEmpty();
            assertThat(warnings(response)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {operation: PATCH}                                    | the operation "PATCH" is unknown
            {operation: null}                                     | the operation "" is unknown
            {operation: CREATE, object: null}                     | request.object is missing
            {object: [1]}                                         | request.object is not a JSON object
            {oldObject: null}                                     | request.oldObject is missing
            {resource: {group: null, resource: secrets}}          | the request is for "secrets"
            {resource: {group: other.example}, operation: DELETE} | the request is for "etcdclusters.other.example"
            {kind: {group: apps, version: v1, kind: Deployment}}  | request.kind is apps/v1 Deployment, not
            {kind: {version: v2}}                                 | request.kind is etcd.tkestack.io/v2 EtcdCluster, not
            {object: {apiVersion: v1, kind: Pod}}                 | request.object is v1 Pod, not
            {oldObject: {apiVersion: other.example/v1alpha1}}     | request.oldObject is other.example/v1alpha1 EtcdCluster
            {kind: null, object: {kind: null}}                    | request.object has no kind
            {subResource: status, kind: {kind: Pod}}              | Pod, not
            {subResource: scale}                                  | not autoscaling/v1 Scale
            """)
    void deniesWhatItCannotJudge(String request, String cause) throws Exception {
        for (String hook : HOOKS) {
            JsonNode response = respond(hook, review("request: " + request));
            assertThat(allowed(response)).isFalse();
            assertThat(response.at("/status/message").asText()).contains(cause);
            assertThat(response.get("status").has("details")).isFalse();
        }
    }

    static Stream<Arguments> unanswerable() {
        return Stream.of(
                arguments("", "the body is empty"),
                arguments(" \n", "the body is empty"),
                arguments("null", "the body is not a JSON object"),
                arguments("[]", "the body is not a JSON object"),
                arguments("kind: AdmissionReview", "the JSON is malformed or truncated at line 1"),
                arguments("{\n\"kind\": x}", "the JSON is malformed or truncated at line 2, column 9;"),
                arguments(SOUND.substring(0, SOUND.length() / 2), "the JSON is malformed or truncated"),
                arguments(SOUND.substring(0, SOUND.length() - 1), "the JSON is malformed or truncated"),
                arguments(SOUND + SOUND, "more JSON follows"),
                arguments("{}", "kind is missing"),
                arguments(cluster("{}").toString(), "kind is \"EtcdCluster\""),
                arguments(review("apiVersion: null").toString(), "apiVersion is missing"),
                arguments(review("apiVersion: \"v2\\n\"").toString(), "apiVersion is \"v2\\n\""),
                arguments(review("request: null").toString(), "the AdmissionReview has no request"),
                arguments(review("request: []").toString(), "request has the wrong JSON type"),
                arguments(review("request: {uid: null}").toString(), "request.uid is missing"),
                arguments(review("request: {uid: ''}").toString(), "request.uid is missing"),
                arguments(review("request: {uid: 7}").toString(), "request.uid has the wrong JSON type"),
                arguments(nested(201), "the JSON is past a limit, as it may have at most 200 levels of nesting"),
                arguments(
                        "{\"a\":" + "[".repeat(100_000),
                        "the JSON is past a limit, as it may have at most 200 levels of nesting"),
                arguments(
                        "{\"a\":[" + "1,".repeat(1_000_000) + "1]}",
                        "the JSON is past a limit, as it may have at most 200 levels of nesting, 1000000 tokens"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unanswerable")
    void refusesABodyThatItCannotAnswer(String body, String cause) throws Exception {
        for (String hook : HOOKS) {
            MockHttpServletResponse reply = send(hook, body);
            assertThat(reply.getStatus()).isEqualTo(400);
            assertThat(reply.getErrorMessage())
                    .startsWith(cause)
                    .hasLineCount(1)
                    .doesNotContain("java", "jackson");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "null", "1"})
    void anObjectWhoseModelWouldBeHugeCanOnlyBeDeleted(String entry) throws Exception {
        JsonNode env = Fixtures.json("[" + (entry + ",").repeat(65_000) + "{}]");
        JsonNode review = review("{}");
        review.withObject("/request/object/spec/template").set("env", env);
        for (String hook : HOOKS) {
            assertThat(respond(hook, review).at("/status/message").asText())
                    .isEqualTo(
                            "request.object holds more than 65000 objects, too many to judge; shorten its lists, or if it is already stored, delete it");
            JsonNode delete = Fixtures.review("DELETE", null, review.at("/request/object"));
            assertThat(allowed(respond(hook, delete))).isTrue();
        }
    }

    @Test
    void readsNestingUpToTheLimit() throws Exception {
        assertThat(send(HOOKS.get(1), nested(200)).getStatus()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"application/json", "Application/JSON; charset=utf-8", "application/json;charset=ISO-8859-1"})
    void readsJsonWithACharsetAndABomWhateverTheClientAccepts(String type) throws Exception {
        byte[] body = (Character.toString(0xfeff) + SOUND).getBytes(StandardCharsets.UTF_8);
        mvc.perform(post(HOOKS.get(0))
                        .header("Content-Type", type)
                        .header("Accept", "text/html")
                        .content(body))
                .andExpect(status().isOk());
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "text/plain", "application/jsonl", "application/yaml"})
    void refusesOtherContentTypes(String type) throws Exception {
        for (String hook : HOOKS) {
            mvc.perform(post(hook).header("Content-Type", type).content(SOUND)).andExpect(status().is(415));
            mvc.perform(post(hook).content(SOUND)).andExpect(status().is(415));
            mvc.perform(post(hook + ";a").content(SOUND)).andExpect(status().is(415));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "HEAD", "PUT", "PATCH", "DELETE", "OPTIONS"})
    void refusesOtherMethods(String method) throws Exception {
        for (String hook : HOOKS) {
            mvc.perform(request(HttpMethod.valueOf(method), hook))
                    .andExpect(status().is(405))
                    .andExpect(header().string("Allow", "POST"));
        }
    }

    // The review, its request and the object are the first three levels.
    private static String nested(int depth) {
        String lists = "[".repeat(depth - 3) + "]".repeat(depth - 3);
        return SOUND.replace("\"object\":{", "\"object\":{\"deep\":" + lists + ",");
    }

    private static JsonNode review(String difference) {
        return merged(updateReview(cluster("{}"), cluster("{}")), yaml(difference));
    }
}

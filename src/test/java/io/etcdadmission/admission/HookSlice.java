package io.etcdadmission.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;
import org.springframework.context.annotation.Import;
import org.springframework.http.MediaType;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.test.web.servlet.MockMvc;

/** The two controllers with their real beans, and no server. */
@WebMvcTest(controllers = {MutatingController.class, ValidatingController.class})
@Import({ReviewFrame.class, MutatingAdmit.class, ValidatingAdmit.class, SimpleMeterRegistry.class})
abstract class HookSlice {
    static final List<String> HOOKS = List.of("/mutating-etcd", "/validating-etcd");

    @Autowired
    MockMvc mvc;

    JsonNode mutate(JsonNode review) throws Exception {
        return respond("/mutating-etcd", review);
    }

    JsonNode validate(JsonNode review) throws Exception {
        JsonNode response = respond("/validating-etcd", review);
        assertThat(response.has("patch")).isFalse();
        return response;
    }

    /** The review's response, after checking all that kube-apiserver demands of every answer. */
    JsonNode respond(String hook, JsonNode review) throws Exception {
        MockHttpServletResponse reply = send(hook, review.toString());
        assertThat(reply.getStatus()).as(reply.getErrorMessage()).isEqualTo(200);
        assertThat(reply.getContentType()).isEqualTo("application/json");
        JsonNode answer = Fixtures.MAPPER.readTree(reply.getContentAsByteArray());
        JsonNode response = answer.required("response");
        assertThat(answer.get("apiVersion")).isEqualTo(review.get("apiVersion"));
        assertThat(answer.get("kind")).isEqualTo(review.get("kind"));
        assertThat(response.get("uid")).isEqualTo(review.at("/request/uid"));
        assertThat(response.has("patchType")).isEqualTo(response.has("patch"));
        assertThat(response.has("patch") && !allowed(response)).isFalse();
        return response;
    }

    MockHttpServletResponse send(String hook, String body) throws Exception {
        return mvc.perform(post(hook + "?timeout=10s")
                        .contentType(MediaType.APPLICATION_JSON)
                        .content(body))
                .andReturn()
                .getResponse();
    }

    static boolean allowed(JsonNode response) {
        return response.required("allowed").booleanValue();
    }

    static JsonNode patch(JsonNode response) {
        return response.has("patch")
                ? Fixtures.json(new String(
                        Base64.getDecoder().decode(response.get("patch").asText()), StandardCharsets.UTF_8))
                : Fixtures.yaml("[]");
    }

    static List<String> causes(JsonNode response) {
        return response.at("/status/details/causes")
                .valueStream()
                .map(cause -> cause.get("field").asText() + ": "
                        + cause.get("message").asText())
                .toList();
    }

    static List<String> warnings(JsonNode response) {
        return response.path("warnings").valueStream().map(JsonNode::asText).toList();
    }
}

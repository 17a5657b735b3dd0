package io.etcdadmission.apiserver.delegation;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Target;
import io.etcdadmission.apiserver.User;
import io.etcdadmission.kubeclient.ApiFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessReviewsTest {
    private static final User ANN = new User("ann", "7", List.of("a"), Map.of("k", List.of("v")));
    private static final Target LIST = new Target("list", "/unused", "g", "v1", "prod", "parts", "", "");

    private final List<JsonNode> asked = new ArrayList<>();
    private Duration now = Duration.ZERO;
    private Supplier<String> status = () -> "{allowed: true}";
    private final AccessReviews reviews = new AccessReviews(
            review -> {
                asked.add(review.get("spec"));
                return yaml("status: " + status.get());
            },
            () -> now.toNanos(),
            Fixtures.MAPPER);

    @Test
    void theWholeIdentityAndTargetAreAskedAbout() {
        reviews.authorize(ANN, LIST);
        reviews.authorize(ANN, new Target("get", "/apis", "", "", "", "", "", ""));
        String user = "user: ann, uid: '7', groups: [a], extra: {k: [v]}";
        assertThat(asked)
                .containsExactly(
                        yaml(
                                "{" + user
                                        + ", resourceAttributes: {verb: list, group: g, version: v1, namespace: prod, resource: parts, subresource: '', name: ''}}"),
                        yaml("{" + user + ", nonResourceAttributes: {verb: get, path: /apis}}"));
    }

    @Test
    void anAnswerHoldsForTenSecondsAndForThatQuestionAlone() {
        reviews.authorize(ANN, LIST);
        status = () -> "{allowed: false}";
        now = Duration.ofSeconds(9);
        reviews.authorize(ANN, LIST);
        assertThat(asked).hasSize(1);
        assertThatThrownBy(() -> reviews.authorize(new User("ann", "7", List.of("a"), Map.of()), LIST))
                .isInstanceOf(ApiError.class);
        now = Duration.ofSeconds(11);
        assertThatThrownBy(() -> reviews.authorize(ANN, LIST))
                .hasMessage(
                        "User \"ann\" cannot list resource \"parts\" in API group \"g\" in the namespace \"prod\"; ask for a role that allows it");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{}", "null", "{allowed: 'true'}", "{allowed: true, denied: true}", "{evaluationError: oops}"})
    void onlyAClearYesAllows(String answer) {
        status = () -> answer;
        assertThatThrownBy(() -> reviews.authorize(ANN, LIST)).hasMessageContaining("cannot list");
    }

    @Test
    void aFailureRefusesAndIsNotRemembered() {
        status = () -> {
            throw new ApiFailure("down");
        };
        assertThatThrownBy(() -> reviews.authorize(ANN, LIST)).hasMessageContaining("could not be asked");
        status = () -> "{allowed: true}";
        reviews.authorize(ANN, LIST);
        assertThat(asked).hasSize(2);
    }
}

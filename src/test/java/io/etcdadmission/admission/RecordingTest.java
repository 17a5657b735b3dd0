package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.createReview;
import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.review;
import static io.etcdadmission.Fixtures.updateReview;
import static io.etcdadmission.Fixtures.yaml;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** What a call leaves behind in the metrics and the audit annotations. */
class RecordingTest extends HookSlice {
    @Autowired
    MeterRegistry meters;

    @Autowired
    WarmUpReviews warmUpReviews;

    @Autowired
    RecordingFilter filter;

    Map<String, Double> before;

    @BeforeEach
    void readCounts() {
        before = counts();
    }

    @Test
    void anAdmittedWriteIsCountedAndTimedWithNoAnnotation() throws Exception {
        assertThat(mutate(createReview(cluster("{}"))).has("auditAnnotations")).isFalse();
        assertThat(increases()).isEqualTo(Map.of("reviews mutating CREATE admitted", 1.0, "duration mutating", 1.0));
    }

    @Test
    void aRuleIsCountedAndAnnotatedOncePerReview() throws Exception {
        JsonNode stored = cluster("spec: {size: 9}");
        JsonNode response = validate(updateReview(cluster("spec: {size: 9, learners: [a, b]}"), stored));
        assertThat(response.get("auditAnnotations"))
                .isEqualTo(yaml("{denied-rules: 'learner-count,learner-index', warned-rules: size-range}"));
        assertThat(increases())
                .isEqualTo(Map.of(
                        "reviews validating UPDATE denied", 1.0,
                        "duration validating", 1.0,
                        "findings deny learner-count", 1.0,
                        "findings deny learner-index", 1.0,
                        "findings warn size-range", 1.0));
    }

    @Test
    void aDryRunIsAlsoCountedApart() throws Exception {
        validate(Fixtures.merged(createReview(cluster("spec: {size: 9}")), yaml("request: {dryRun: true}")));

        assertThat(increases())
                .containsEntry("reviews validating CREATE denied", 1.0)
                .containsEntry("reviews denied", 1.0);
    }

    @Test
    void noCallerCanAddASeries() throws Exception {
        int series = meters.getMeters().size();
        validate(review("PATCH-1234", cluster("{}"), null));
        send("/validating-etcd", "not JSON");
        send("/elsewhere", "{}");
        assertThat(increases())
                .isEqualTo(Map.of("reviews validating unknown refused", 2.0, "duration validating", 2.0));
        assertThat(meters.getMeters()).hasSize(series);
    }

    @Test
    void callsThatNeverReachTheFrameAreCounted() throws Exception {
        call((request, response) -> ((HttpServletResponse) response).sendError(429));
        assertThatThrownBy(() -> call((request, response) -> {
                    throw new IllegalStateException("a bug");
                }))
                .hasMessage("a bug");
        assertThat(increases())
                .containsEntry("reviews mutating unknown overloaded", 1.0)
                .containsEntry("reviews mutating unknown failed", 1.0);
    }

    @Test
    void theWarmUpMeetsEveryKindOfAnswerAndIsNotCounted() throws Exception {
        List<JsonNode> responses = new ArrayList<>();
        for (String path : warmUpReviews.paths()) {
            for (String review : warmUpReviews.reviews()) {
                responses.add(respond(path, json(review)));
            }
        }
        assertThat(warmUpReviews.paths()).isEqualTo(HOOKS);
        assertThat(responses)
                .allMatch(response -> allowed(response) || !causes(response).isEmpty())
                .anyMatch(response -> response.has("patch"))
                .anyMatch(response -> allowed(response) && !warnings(response).isEmpty())
                .anyMatch(response -> causes(response).size() > 3);
        assertThat(increases()).isEmpty();
    }

    private void call(FilterChain chain) throws Exception {
        filter.doFilter(new MockHttpServletRequest("POST", "/mutating-etcd"), new MockHttpServletResponse(), chain);
    }

    private Map<String, Double> increases() {
        Map<String, Double> increases = new HashMap<>(counts());
        increases.replaceAll((series, count) -> count - before.getOrDefault(series, 0.0));
        increases.values().removeIf(increase -> increase == 0);
        return increases;
    }

    private Map<String, Double> counts() {
        return meters.getMeters().stream()
                .filter(meter -> meter instanceof Counter || meter instanceof Timer)
                .collect(toMap(
                        RecordingTest::describe,
                        meter -> meter instanceof Timer timer ? (double) timer.count() : ((Counter) meter).count()));
    }

    private static String describe(Meter meter) {
        return meter.getId().getName().replaceAll(".*\\.", "")
                + meter.getId().getTags().stream().map(Tag::getValue).collect(joining(" ", " ", ""));
    }
}

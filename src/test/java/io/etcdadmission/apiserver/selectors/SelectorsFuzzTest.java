package io.etcdadmission.apiserver.selectors;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.routing.Query;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

class SelectorsFuzzTest extends Fuzzing {
    private static final List<Map<String, String>> LABELS =
            List.of(Map.of(), Map.of("team", "data", "tier", "1"), Map.of("team", "web", "tier", "10", "empty", ""));

    @Override
    protected Stream<String> seeds() {
        JsonNode cases = Fixtures.yaml(Path.of("src/test/resources/selectors.yaml"));
        return Stream.concat(
                Stream.of("labelSelector", "fieldSelector")
                        .flatMap(sort -> cases.get(sort).valueStream())
                        .map(JsonNode::asText),
                Stream.of("labelSelector=team%3Ddata&fieldSelector=a+b&watch"));
    }

    @Override
    protected void check(byte[] input) {
        String text = text(input);
        unlessRefused(() -> new LabelSelector(text))
                .filter(selector -> !text.isBlank())
                .ifPresent(selector -> {
                    LabelSelector narrowed = new LabelSelector(text + ",tier=1");
                    LABELS.forEach(labels -> assertThat(narrowed.matches(labels))
                            .isEqualTo(selector.matches(labels) && "1".equals(labels.get("tier"))));
                });
        unlessRefused(() -> FieldSelector.parse(text))
                .ifPresent(selector ->
                        assertThat(FieldSelector.parse(written(selector))).isEqualTo(selector));
        unlessRefused(() -> new Query(text));
        assertThat(new Query("labelSelector=" + URLEncoder.encode(text, StandardCharsets.UTF_8)).get("labelSelector"))
                .isEqualTo(text);
    }

    private static String written(FieldSelector selector) {
        return selector.terms().stream()
                .map(term -> term.field()
                        + (term.isEqual() ? "==" : "!=")
                        + term.value().replace("\\", "\\\\").replace(",", "\\,").replace("=", "\\="))
                .collect(Collectors.joining(","));
    }

    private static <T> Optional<T> unlessRefused(Supplier<T> parse) {
        try {
            return Optional.of(parse.get());
        } catch (ApiError refusal) {
            assertThat(refusal.code()).isEqualTo(400);
            assertIsAMessage(refusal.getMessage());
            return Optional.empty();
        }
    }
}

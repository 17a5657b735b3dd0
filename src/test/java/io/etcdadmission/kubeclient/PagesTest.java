package io.etcdadmission.kubeclient;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Servers that offer no new token with a 410. {@code AuditIT} has the real one, which does. */
class PagesTest {
    private static final ResourcePath PATH = new ResourcePath("a.io", "v1", "mice", "");
    private final ApiFailure expired = new ApiFailure("expired", yaml("code: 410"));

    private final List<String> names = new ArrayList<>();

    @Test
    void theListStartsAgainAndRepeatsNoObject() {
        AtomicBoolean hasExpired = new AtomicBoolean();
        list((path, accept) -> {
            if (path.endsWith("continue=")) {
                return yaml("{metadata: {continue: next}, items: [{metadata: {name: a}}]}");
            }
            if (!hasExpired.getAndSet(true)) {
                throw expired;
            }
            return yaml("items: [{metadata: {name: b}}]");
        });
        assertThat(names).containsExactly("a", "b");
    }

    @Test
    void itGivesUpOnAServerWhoseTokensAlwaysExpire() {
        assertThatThrownBy(() -> list((path, accept) -> {
                    if (path.endsWith("continue=")) {
                        return yaml("{metadata: {continue: next}, items: [{metadata: {name: a}}]}");
                    }
                    throw expired;
                }))
                .isSameAs(expired);
        assertThat(names).containsExactly("a");
    }

    private void list(Api api) {
        Pages.forEach(
                api,
                PATH,
                "",
                1,
                page -> page.objects()
                        .forEach(object -> names.add(object.at("/metadata/name").asText())));
    }

    @Test
    void aLargePageComesInPartsAndIsAskedForAgainWhenItIsCutOff() {
        AtomicInteger tries = new AtomicInteger();
        List<Integer> sizes = new ArrayList<>();
        Pages.forEach(
                largeItems(() -> 4 * tries.incrementAndGet()),
                PATH,
                "",
                250,
                page -> sizes.add(page.objects().size()));

        assertThat(sizes).containsExactly(3, 3, 3, 1);
    }

    @Test
    void aFailureOfTheReaderOrOneWithoutProgressEndsTheList() {
        ApiFailure ofReader = new ApiFailure("of the reader");
        assertThatThrownBy(() -> Pages.forEach(largeItems(() -> 10), PATH, "", 250, page -> {
                    names.add("once");
                    throw ofReader;
                }))
                .isSameAs(ofReader);
        assertThat(names).hasSize(1);
        assertThatThrownBy(() -> list(largeItems(() -> 4))).hasMessage("cut off");
    }

    /** A page of ten objects of 1 MB, of which only so many arrive. */
    private static Api largeItems(IntSupplier arriving) {
        return new Api() {
            @Override
            public JsonNode get(String path, String accept) {
                throw new UnsupportedOperationException();
            }

            @Override
            public JsonNode list(String path, ObjIntConsumer<ObjectNode> reader) {
                int count = Math.min(arriving.getAsInt(), 10);
                IntStream.range(0, count)
                        .forEach(i -> reader.accept((ObjectNode) yaml("metadata: {name: n" + i + "}"), 1_000_000));
                if (count < 10) {
                    throw new ApiFailure("cut off");
                }
                return yaml("{}");
            }
        };
    }
}

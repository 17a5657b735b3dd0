package io.etcdadmission.kubeclient;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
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
}

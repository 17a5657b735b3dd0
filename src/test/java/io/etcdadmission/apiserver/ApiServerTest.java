package io.etcdadmission.apiserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.fail;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ApiServerTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Test
    void registeringTwiceFailsAtTheStart() {
        assertThatThrownBy(() -> Kit.serving(Kit.parts(), Kit.parts()))
                .hasMessage("parts is registered twice in shop.example/v2; remove one");
        Resource<Kit.Part> sameKind = Resource.namespaced("shop.example/v2", "pieces", Kit.Part.class)
                .withHandler(new Kit.Shelf<>(List.of()));
        assertThatThrownBy(() -> Kit.serving(Kit.parts(), sameKind)).hasMessageStartingWith("Part is registered twice");
        assertThatThrownBy(() -> Kit.builder().postStartHook("a", () -> {}).postStartHook("a", () -> {}))
                .hasMessageContaining("a is registered twice");
    }

    record Timed(ObjectMeta metadata, Instant when) implements ApiObject {}

    @Test
    void whatCouldNotBeServedFailsAtTheStart() {
        assertThatThrownBy(() -> Kit.serving(
                        Resource.namespaced("a/v1", "timeds", Timed.class).withHandler(new Kit.Shelf<>(List.of()))))
                .hasMessageStartingWith("java.time.Instant has no schema");
        assertThatThrownBy(() ->
                        Resource.namespaced("v1", "parts", Kit.Part.class).withHandler(new Kit.Shelf<>(List.of())))
                .hasMessageContaining("cannot be served");
    }

    @Test
    void hooksGateResourcesButNotDiscovery() throws Exception {
        CountDownLatch loaded = new CountDownLatch(1);
        try (ApiServer server = Kit.builder()
                .register(Kit.parts())
                .postStartHook("load", loaded::await)
                .postStartHook("other", () -> {})
                .build(Kit.OPEN, Kit.UNLIMITED)) {
            Kit kit = new Kit(server);
            server.start();
            assertThat(server.awaitReady(Duration.ZERO)).isFalse();
            assertThat(kit.get("/readyz/apis").refusal(503)).contains("waits for load");
            assertThat(kit.get(Kit.PARTS).refusal(503)).contains("waits for load");
            assertThat(kit.get(Kit.PARTS).response().getHeader("Retry-After")).isEqualTo("1");
            assertThat(kit.get("/apis").code()).isEqualTo(200);

            loaded.countDown();

            assertThat(server.awaitReady(PATIENCE)).isTrue();
            assertThat(kit.get("/readyz/apis").text()).isEqualTo("ok");
            assertThat(kit.get(Kit.PARTS).code()).isEqualTo(200);
        }
    }

    @Test
    void aFailedHookIsNamed() throws Exception {
        try (ApiServer server = Kit.builder()
                .postStartHook("load", () -> {
                    throw new IOException("on purpose");
                })
                .build(Kit.OPEN, Kit.UNLIMITED)) {
            server.start();
            assertThat(server.awaitReady(PATIENCE)).isFalse();
            assertThat(new Kit(server).get("/readyz/apis").refusal(503)).contains("hook load failed");
        }
    }

    @Test
    void aCrashIsAStatusThatQuotesNothing() {
        Handler.Getter<Kit.Part> crashing = (call, name) -> {
            throw new IllegalStateException("hunter2");
        };
        Kit kit = Kit.serving(
                Resource.namespaced("shop.example/v2", "parts", Kit.Part.class).withHandler(crashing));
        assertThat(kit.get(Kit.PARTS + "/a").refusal(500)).doesNotContain("hunter2");
    }

    @Test
    void aCrashHalfwayThroughATableIsNoShortTable() {
        Kit kit = Kit.serving(Kit.parts(Kit.part("prod", "a", 1, Map.of()), Kit.part("prod", "b", 0, Map.of()))
                .withColumns(List.of(
                        Column.integer("Share", "", part -> 1 / part.spec().count()))));
        assertThat(kit.get(Kit.PARTS, "Accept", "application/json;as=Table;v=v1;g=meta.k8s.io")
                        .refusal(500))
                .contains("the server failed");
    }

    @Test
    void aRefusedCallerReachesNoBodyAndDiscoveryNeverAnswers503() {
        Guard down = new Guard() {
            @Override
            public User authenticate(HttpServletRequest request) {
                return Kit.OPEN.authenticate(request);
            }

            @Override
            public void authorize(User user, Target target) {
                throw ApiError.unavailable("down");
            }
        };
        Kit kit = new Kit(Kit.builder()
                .register(Kit.parts())
                .build(down, (request, response, chain) -> fail("the body was read")));
        assertThat(kit.send("POST", Kit.PARTS, "{}").refusal(503)).isEqualTo("down");
        assertThat(kit.get("/absent").refusal(503)).isEqualTo("down");
        assertThat(kit.get("/apis").refusal(500)).isEqualTo("down");
    }

    /** A call from inside another's handler is in flight beside it. */
    @Test
    void callsInFlightAreBounded() {
        AtomicReference<Kit> kit = new AtomicReference<>();
        List<Integer> codes = new ArrayList<>();
        Handler.Getter<Kit.Part> nesting = (call, name) -> {
            assertThat(kit.get().get("/apis").code()).isEqualTo(200);
            codes.add(name.equals("last") ? 0 : kit.get().get(Kit.PARTS + "/a").code());
            return Optional.empty();
        };
        kit.set(Kit.serving(
                Resource.namespaced("shop.example/v2", "parts", Kit.Part.class).withHandler(nesting)));
        kit.get().get(Kit.PARTS + "/a");
        assertThat(codes).hasSize(64).startsWith(429, 404);
        assertThat(kit.get().get(Kit.PARTS + "/last").code()).isEqualTo(404);
    }
}

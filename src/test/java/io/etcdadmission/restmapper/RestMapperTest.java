package io.etcdadmission.restmapper;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.kubeclient.ApiFailure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Timing and failures that a real API server does not produce on demand. {@code RestMapperIT} has the names. */
class RestMapperTest {
    private static final Map<String, JsonNode> DISCOVERY = Map.of(
            "/api", yaml("{kind: APIVersions, versions: [v1]}"),
            "/api/v1", yaml("resources: [{name: nodes, kind: Node}, {name: nodes/status, kind: Node}]"),
            "/apis",
                    yaml(
                            "{kind: APIGroupList, groups: [{name: a.io, preferredVersion: {version: v2}, versions: [{version: v1}, {version: v2}]}]}"),
            "/apis/a.io/v1", yaml("resources: [{name: mice, kind: Mouse, namespaced: true}]"),
            "/apis/a.io/v2", yaml("resources: [{name: mice, kind: Mouse, namespaced: true, shortNames: [ms]}]"));

    private final AtomicInteger loads = new AtomicInteger();
    private final Set<String> failing = ConcurrentHashMap.newKeySet();
    private final RestMapper mapper = new RestMapper((path, accept) -> {
        if (path.equals("/api")) {
            loads.incrementAndGet();
        }
        if (failing.contains(path)) {
            throw new ApiFailure("down");
        }
        return DISCOVERY.get(path);
    });

    @Test
    void kindsAndResourcesMapToEachOtherWithThePreferredVersionFirst() {
        assertThat(mapper.forKind("Mouse", "a.io", "").all())
                .map(ApiResource::version)
                .containsExactly("v2", "v1");
        assertThat(mapper.forKind("MouseList", "a.io", "v1").first().plural()).isEqualTo("mice");
        assertThat(mapper.resolve("Mouse.a").first().namespaced()).isTrue();
        assertThat(mapper.resolve("ms").first().kind()).isEqualTo("Mouse");
        assertThat(mapper.forKind("Node", "", "").all())
                .map(ApiResource::namespaced)
                .containsExactly(false);
        assertThatThrownBy(() -> mapper.forKind("Mouse", "", "")).hasMessage("the cluster has no kind \"Mouse\"");
    }

    @Test
    void itLoadsOnFirstUseAndAgainOnlyOnAMiss() {
        assertThat(loads).hasValue(0);
        mapper.resolve("mice");
        mapper.resolve("nodes");
        assertThat(loads).hasValue(1);
        assertThatThrownBy(() -> mapper.resolve("cats")).isInstanceOf(NoMatch.class);
        assertThat(loads).hasValue(2);
    }

    @Test
    void aFailureIsNotRemembered() {
        failing.add("/apis");
        assertThatThrownBy(() -> mapper.resolve("nodes")).isInstanceOf(ApiFailure.class);
        failing.clear();
        assertThat(mapper.resolve("nodes").all()).hasSize(1);
    }

    @Test
    void norIsAMatchThatAFailedVersionWouldHaveBeaten() {
        failing.add("/apis/a.io/v2");
        Matches meanwhile = mapper.resolve("mice");
        assertThat(meanwhile.first().version()).isEqualTo("v1");
        assertThat(meanwhile.undiscovered()).containsExactly(new GroupVersion("a.io", "v2"));
        failing.clear();
        assertThat(mapper.resolve("mice").first().version()).isEqualTo("v2");
    }

    @Test
    void lookupsThatArriveDuringALoadShareTheNext() throws Exception {
        CompletableFuture<Void> release = new CompletableFuture<>();
        RestMapper slow = new RestMapper((path, accept) -> {
            if (path.equals("/api")) {
                loads.incrementAndGet();
                release.join();
            }
            return DISCOVERY.get(path);
        });
        List<String> kinds = new CopyOnWriteArrayList<>();
        List<Thread> threads = Stream.generate(() ->
                        new Thread(() -> kinds.add(slow.resolve("mice").first().kind())))
                .limit(16)
                .toList();
        threads.forEach(Thread::start);
        await().until(() -> threads.stream()
                        .filter(thread -> thread.getState() == Thread.State.BLOCKED)
                        .count()
                == 15);
        release.complete(null);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(kinds).hasSize(16).containsOnly("Mouse");
        assertThat(loads).hasValueBetween(1, 2);
    }
}

package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.apiserver.storage.Shop.CRATES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.apiserver.Kit;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListAndWatchTest {
    private static final String WATCH = CRATES + "?watch=true&timeoutSeconds=1";

    @AutoClose
    private final Store store = EmbeddedStore.inMemory();

    private final Kit kit = Shop.crates(store);

    @BeforeEach
    void writeRevisionsTwoToEight() {
        kit.post(CRATES, "metadata: {name: a}").succeeded();
        kit.post(CRATES, "metadata: {name: b, labels: {hot: 'yes'}}").succeeded();
        kit.post(CRATES.replace("prod", "dev"), "metadata: {name: elsewhere}").succeeded();
        kit.patch(CRATES + "/a", "metadata: {labels: {hot: 'yes'}}").succeeded();
        kit.patch(CRATES + "/b", "metadata: {labels: null}").succeeded();
        kit.patch(CRATES + "/a", "spec: {count: 5}").succeeded();
        kit.send("DELETE", CRATES + "/b", "").succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                               | ADDED a 7
            &resourceVersion=0                               | ADDED a 7
            &resourceVersion=2                               | ADDED b 3, MODIFIED a 5, MODIFIED b 6, MODIFIED a 7, DELETED b 8
            &resourceVersion=3&labelSelector=hot             | ADDED a 5, DELETED b 6, MODIFIED a 7
            &resourceVersion=3&fieldSelector=metadata.name=b | MODIFIED b 6, DELETED b 8
            &resourceVersion=2&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true | ADDED a 7, BOOKMARK  8
            &sendInitialEvents=false&resourceVersionMatch=NotOlderThan | ''
            """)
    void aWatchStartsWhereItIsAskedTo(String query, String events) {
        assertThat(kit.get(WATCH + query).events().stream()
                        .map(event -> event.get("type").asText() + " "
                                + event.at("/object/metadata/name").asText() + " "
                                + event.at("/object/metadata/resourceVersion").asText())
                        .collect(joining(", ")))
                .isEqualTo(events);
    }

    @Test
    void eventsComeInTheFormThatWasAskedFor() {
        List<JsonNode> events = kit.get(
                        WATCH + "&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true",
                        "Accept",
                        "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1")
                .events();
        assertThat(events.get(0).get("object").fieldNames())
                .toIterable()
                .containsExactly("kind", "apiVersion", "metadata");
        assertThat(events.get(1).get("object")).isEqualTo(yaml("""
                {kind: PartialObjectMetadata, apiVersion: meta.k8s.io/v1, metadata: {resourceVersion: '8', annotations: {k8s.io/initial-events-end: 'true'}}}
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            &resourceVersion=9                 | 504 | Too large resource version: 9, current: 8
            &resourceVersion=9&sendInitialEvents=true&resourceVersionMatch=NotOlderThan | 504 | Too large
            &resourceVersion=-1                | 400 | negative
            &sendInitialEvents=true            | 422 | set both or neither
            &resourceVersionMatch=NotOlderThan | 422 | set both or neither
            &fieldSelector=spec.count=1        | 400 | not supported
            """)
    void aWatchIsRefused(String query, int code, String message) {
        assertThat(kit.get(WATCH + query).refusal(code)).contains(message);
    }

    @Test
    void whatIsTooOldIs410() {
        kit.post(CRATES, "metadata: {name: z}").succeeded();
        String token =
                kit.get(CRATES + "?limit=1").json().at("/metadata/continue").asText();
        IntStream.rangeClosed(0, Store.BACKLOG_CHANGES).forEach(i -> store.put("other/" + i, "", Store.ABSENT));
        assertThat(kit.get(CRATES + "?continue=" + token).refusal(410)).contains("too old");
        Kit.Answer watch = kit.get(WATCH + "&resourceVersion=2");
        assertThat(watch.code()).isEqualTo(200);
        assertThat(watch.events())
                .map(event -> event.get("type").asText() + " " + event.at("/object/code"))
                .containsExactly("ERROR 410");
    }

    @Test
    void pagesAreOneSnapshot() {
        List<String> names = IntStream.range(100, 350).mapToObj(i -> "n" + i).toList();
        names.forEach(name -> kit.post(CRATES, "metadata: {name: %s, labels: {n: x}}".formatted(name)));
        Kit.Answer first = kit.get(CRATES + "?labelSelector=n&limit=120");
        kit.send("DELETE", CRATES + "/n300", "").succeeded();
        kit.post(CRATES, "metadata: {name: n999, labels: {n: x}}").succeeded();
        Kit.Answer rest = kit.get(CRATES + "?labelSelector=n&continue="
                + first.json().at("/metadata/continue").asText());
        assertThat(first.names()).isEqualTo(names.subList(0, 120));
        assertThat(rest.names()).isEqualTo(names.subList(120, 250));
        assertThat(rest.json().get("metadata")).isEqualTo(yaml("resourceVersion: '258'"));
    }

    @Test
    void aListCanBeOfAnExactVersion() {
        assertThat(kit.get(CRATES + "?resourceVersion=3&resourceVersionMatch=Exact")
                        .names())
                .containsExactly("a", "b");
        assertThat(kit.get(CRATES + "?resourceVersion=3").names()).containsExactly("a");
        assertThat(kit.get(CRATES + "?resourceVersion=3&limit=9").names()).containsExactly("a", "b");
        assertThat(kit.get(CRATES + "?resourceVersion=0&limit=9").names()).containsExactly("a");
        assertThat(kit.get(CRATES + "?resourceVersionMatch=Exact").refusal(422)).contains("other than 0");
        assertThat(kit.get(CRATES + "?sendInitialEvents=true").refusal(422)).contains("is for a watch");
        assertThat(kit.get(CRATES + "?resourceVersion=9&resourceVersionMatch=Exact")
                        .refusal(504))
                .contains("Too large");
    }
}

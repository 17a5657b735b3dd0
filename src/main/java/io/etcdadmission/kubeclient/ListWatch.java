package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Lists a resource and follows its changes. It holds one object at a time, as a page could be larger than the heap. */
public final class ListWatch {
    /** Delays decoding until there is memory to hold that many bytes of JSON as a tree. */
    @FunctionalInterface
    public interface Memory {
        Memory UNMETERED = (length, work) -> work.run();

        void whileDecoding(int length, Runnable work);
    }

    private static final int PAGE_SIZE = 500;

    private static final Duration WATCH_LENGTH = Duration.ofSeconds(30);
    private static final Duration WATCH_GRACE = Duration.ofSeconds(10);

    private final ApiClient client;
    private final ResourcePath path;
    private final String query;
    private final Memory memory;
    private final ObjectMapper mapper;

    /** The field selector may be empty. */
    public ListWatch(ApiClient client, ResourcePath path, String fieldSelector, Memory memory, ObjectMapper mapper) {
        this.client = client;
        this.path = path;
        this.query = path.collection() + "?fieldSelector=" + ResourcePath.encoded(fieldSelector);
        this.memory = memory;
        this.mapper = mapper;
    }

    String resource() {
        return path.resource();
    }

    /** Returns the list's resource version. */
    String list(Consumer<ObjectNode> reader) throws IOException {
        JsonNode metadata = MissingNode.getInstance();
        do {
            String token = metadata.path("continue").asText("");
            String page = query + "&limit=" + PAGE_SIZE + "&continue=" + ResourcePath.encoded(token);
            metadata = client.readList(page, item -> decode(item, reader)).path("metadata");
        } while (!metadata.path("continue").asText("").isEmpty());
        String version = metadata.path("resourceVersion").asText("");
        if (version.isEmpty()) {
            throw new IOException("the answer is not a list");
        }
        return version;
    }

    /** Hands over each event's type and object, bookmarks too, until the server ends the watch. */
    void watch(String resourceVersion, BiConsumer<String, ObjectNode> reader) throws IOException {
        String watch = query + "&watch=true&allowWatchBookmarks=true&timeoutSeconds=" + WATCH_LENGTH.toSeconds()
                + "&resourceVersion=" + ResourcePath.encoded(resourceVersion);
        try (JsonParser events =
                StoredJson.FACTORY.createParser(client.stream(watch, WATCH_LENGTH.plus(WATCH_GRACE)))) {
            while (events.nextToken() != null) {
                decode(StoredJson.copy(events), event -> {
                    ObjectNode object = event.withObjectProperty("object");
                    String type = event.path("type").asText();
                    if (type.equals("ERROR")) {
                        throw new ApiFailure(
                                "the watch ended: " + object.path("message").asText(), object);
                    }
                    reader.accept(type, object);
                });
            }
        }
    }

    private void decode(byte[] json, Consumer<ObjectNode> reader) {
        memory.whileDecoding(json.length, () -> {
            try (JsonParser parser = StoredJson.FACTORY.createParser(json)) {
                reader.accept(mapper.readValue(parser, ObjectNode.class));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}

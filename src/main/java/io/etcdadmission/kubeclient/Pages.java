package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** Lists a resource a page at a time, and hands over each object once. */
public final class Pages {
    /** Some objects and, when the server says, how many follow. */
    public record Page(List<ObjectNode> objects, OptionalLong remaining) {}

    private static final int MAX_RESTARTS = 5;
    // A page of large objects is handed over in parts, as the whole could be larger than the heap.
    private static final int PART_BYTES = 2 * 1024 * 1024;

    private final Consumer<Page> reader;
    private final Set<String> seen = new HashSet<>();
    private final List<ObjectNode> part = new ArrayList<>();
    private int bytes;

    private Pages(Consumer<Page> reader) {
        this.reader = reader;
    }

    public static void forEach(Api api, ResourcePath path, String labelSelector, int pageSize, Consumer<Page> reader) {
        new Pages(reader)
                .read(
                        api,
                        path.collection() + "?limit=" + pageSize + "&labelSelector="
                                + ResourcePath.encoded(labelSelector));
    }

    private void read(Api api, String query) {
        String token = "";
        int restarts = 0;
        while (true) {
            int known = seen.size();
            JsonNode metadata;
            try {
                metadata = api.list(query + "&continue=" + ResourcePath.encoded(token), this::take)
                        .path("metadata");
            } catch (ApiFailure e) {
                // The server cuts off a page that is read slowly, as into a pager. Each new try gets further.
                // A part that is still too large is one on which the reader itself failed.
                if (seen.size() > known && bytes <= PART_BYTES) {
                    continue;
                }
                // The server offers a token that goes on from the same place in newer data. Without one, start again.
                String offered = e.status().at("/metadata/continue").asText("");
                boolean isRestart = offered.isEmpty() || offered.equals(token);
                if (!e.isExpired() || (isRestart && ++restarts > MAX_RESTARTS)) {
                    throw e;
                }
                token = isRestart ? "" : offered;
                continue;
            }
            JsonNode remaining = metadata.path("remainingItemCount");
            handOver(remaining.isNumber() ? OptionalLong.of(remaining.asLong()) : OptionalLong.empty());
            token = metadata.path("continue").asText("");
            if (token.isEmpty()) {
                return;
            }
        }
    }

    private void take(ObjectNode object, int size) {
        if (seen.add(StoredJson.keyOf(object))) {
            part.add(object);
            bytes += size;
        }
        if (bytes > PART_BYTES) {
            handOver(OptionalLong.empty());
        }
    }

    private void handOver(OptionalLong remaining) {
        reader.accept(new Page(List.copyOf(part), remaining));
        part.clear();
        bytes = 0;
    }
}

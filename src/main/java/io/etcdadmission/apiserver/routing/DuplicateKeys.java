package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports each repeated key and reads on, so the last value wins. Jackson's own check would stop at the first. */
final class DuplicateKeys extends JsonParserDelegate {
    private final Deque<Set<String>> open = new ArrayDeque<>();
    private final Consumer<Supplier<String>> report;

    DuplicateKeys(JsonParser parser, Consumer<Supplier<String>> report) {
        super(parser);
        this.report = report;
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        JsonToken token = super.nextToken();
        if (token == JsonToken.START_OBJECT) {
            open.push(new HashSet<>());
        } else if (token == JsonToken.END_OBJECT) {
            open.pop();
        } else if (token == JsonToken.FIELD_NAME && !open.element().add(currentName())) {
            report.accept(() -> "duplicate field " + quoted(path(getParsingContext())) + "; keep one");
        }
        return token;
    }

    private static String path(JsonStreamContext place) {
        if (place.inRoot()) {
            return "";
        }
        String parent = path(place.getParent());
        return place.inArray()
                ? parent + "[" + place.getCurrentIndex() + "]"
                : (parent.isEmpty() ? "" : parent + ".") + place.getCurrentName();
    }
}

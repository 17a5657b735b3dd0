package io.etcdadmission.apiserver.routing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.negotiation.Encoding;
import io.etcdadmission.apiserver.negotiation.Representation;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The answer to one watch: a line of JSON for each event that its selectors let through. */
final class WatchEvents<T extends ApiObject> {
    private static final List<Representation> AVAILABLE =
            Representation.all(List.of(Encoding.JSON), RequestedKind.OWN, RequestedKind.TABLE, RequestedKind.METADATA);

    private record Event(String type, Object object) {}

    private final Operation<T> operation;
    private final Representation representation;
    private final Predicate<T> selection;

    WatchEvents(Operation<T> operation) {
        this.operation = operation;
        representation = operation.checked(operation.exchange().choose(AVAILABLE));
        selection = Selection.of(operation);
    }

    boolean haveBegun() {
        return operation.exchange().response().isCommitted();
    }

    void begin() throws IOException {
        if (!haveBegun()) {
            operation.exchange().beginStream(representation);
        }
    }

    /** An object that leaves the selection reads as deleted, and one that enters it as added. */
    void send(@Nullable T before, @Nullable T after) throws IOException {
        boolean wasSelected = before != null && selection.test(before);
        if (after != null && selection.test(after)) {
            write(wasSelected ? "MODIFIED" : "ADDED", operation.asKind(representation.requestedKind(), after));
        } else if (before != null && wasSelected) {
            write("DELETED", operation.asKind(representation.requestedKind(), before));
        }
    }

    void bookmark(long version, Map<String, String> annotations) throws IOException {
        RequestedKind requestedKind = representation.requestedKind();
        ObjectNode mark = requestedKind.equals(RequestedKind.OWN)
                ? Documents.of(
                        operation.resource().apiVersion(), operation.resource().kind())
                : Documents.of(requestedKind.apiVersion(), requestedKind.kind());
        ObjectNode metadata = mark.putObject("metadata").put("resourceVersion", Long.toString(version));
        annotations.forEach(
                (key, value) -> metadata.withObjectProperty("annotations").put(key, value));
        write("BOOKMARK", mark);
    }

    void fail(ApiError error) throws IOException {
        write("ERROR", error.status());
    }

    /** Writes a space, as only a write reveals that the caller has left. A space between events is harmless. */
    void probe() throws IOException {
        operation.exchange().response().getOutputStream().write(' ');
        operation.exchange().response().flushBuffer();
    }

    private void write(String type, Object object) throws IOException {
        begin();
        operation.exchange().streamLine(new Event(type, object));
    }
}

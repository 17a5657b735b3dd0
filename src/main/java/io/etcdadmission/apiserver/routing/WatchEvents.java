package io.etcdadmission.apiserver.routing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.negotiation.Encoding;
import io.etcdadmission.apiserver.negotiation.Representation;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** The answer to one watch: a line of JSON for each event that its selectors let through. */
final class WatchEvents<T extends ApiObject> {
    private static final List<Representation> AVAILABLE =
            Representation.all(List.of(Encoding.JSON), RequestedKind.OWN, RequestedKind.TABLE, RequestedKind.METADATA);

    private record Event(String type, Object object) {}

    private final Operation<T> operation;
    private final Representation representation;
    private final Predicate<T> selection;
    private final WatchMemory memory;

    WatchEvents(Operation<T> operation, WatchMemory memory) {
        this.memory = memory;
        this.operation = operation;
        representation = operation.checked(operation.exchange().choose(AVAILABLE));
        selection = operation.selection();
    }

    boolean haveBegun() {
        return operation.exchange().response().isCommitted();
    }

    void begin() throws IOException {
        if (!haveBegun()) {
            operation.exchange().beginStream(representation);
        }
    }

    /** The stream should decode each change only when it is asked for it. */
    void send(Stream<Changes.Change<T>> changes) throws IOException {
        // An iterator holds on to its element, so that has to be the shared lines and not the decoded object.
        Iterator<List<byte[]>> encoded =
                changes.map(change -> Uncheck.get(() -> linesOf(change))).iterator();
        while (memory.inTurn(encoded::hasNext)) {
            for (byte[] line : encoded.next()) {
                write(line);
            }
        }
    }

    /** An object that leaves the selection reads as deleted, and one that enters it as added. */
    private List<byte[]> linesOf(Changes.Change<T> change) throws IOException {
        T before = change.before();
        T after = change.after();
        if (before != null) {
            // A client resumes from the version in the last object that it saw, even a deleted one.
            before.metadata().setResourceVersion(Long.toString(change.version()));
        }
        boolean wasSelected = before != null && selection.test(before);
        if (after != null && selection.test(after)) {
            return List.of(lineOf(wasSelected ? "MODIFIED" : "ADDED", after));
        }
        return before != null && wasSelected ? List.of(lineOf("DELETED", before)) : List.of();
    }

    private byte[] lineOf(String type, T object) throws IOException {
        return memory.shared(
                operation.exchange().toJson(new Event(type, operation.asKind(representation.requestedKind(), object))));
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
        write(operation.exchange().toJson(new Event(type, object)));
    }

    private void write(byte[] line) throws IOException {
        begin();
        operation.exchange().streamLine(line);
    }
}

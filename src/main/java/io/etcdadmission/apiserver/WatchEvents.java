package io.etcdadmission.apiserver;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The answer to one watch: a line of JSON for each event that its selectors let through. */
final class WatchEvents<T extends ApiObject> {
    private static final List<Offer> OFFERS = Offer.all(List.of(Encoding.JSON), Form.USUAL, Form.TABLE, Form.METADATA);

    private record Event(String type, Object object) {}

    private final Operation<T> operation;
    private final Offer offer;
    private final Predicate<T> selection;

    WatchEvents(Operation<T> operation) {
        this.operation = operation;
        offer = operation.checked(operation.exchange().choose(OFFERS));
        selection = Selection.of(operation);
    }

    boolean haveBegun() {
        return operation.exchange().response().isCommitted();
    }

    void begin() throws IOException {
        if (!haveBegun()) {
            operation.exchange().beginStream(offer);
        }
    }

    /** An object that leaves the selection reads as deleted, and one that enters it as added. */
    void send(@Nullable T before, @Nullable T after) throws IOException {
        boolean wasSelected = before != null && selection.test(before);
        if (after != null && selection.test(after)) {
            write(wasSelected ? "MODIFIED" : "ADDED", operation.inForm(offer.form(), after));
        } else if (before != null && wasSelected) {
            write("DELETED", operation.inForm(offer.form(), before));
        }
    }

    void bookmark(long version, Map<String, String> annotations) throws IOException {
        Form form = offer.form();
        ObjectNode mark = form.equals(Form.USUAL)
                ? Documents.of(
                        operation.resource().apiVersion(), operation.resource().kind())
                : Documents.of(form.apiVersion(), form.kind());
        ObjectNode metadata = mark.putObject("metadata").put("resourceVersion", Long.toString(version));
        annotations.forEach(
                (key, value) -> metadata.withObjectProperty("annotations").put(key, value));
        write("BOOKMARK", mark);
    }

    void fail(ApiError error) throws IOException {
        write("ERROR", error.status());
    }

    /** Only a write shows that the caller has left. A space is harmless before the next event. */
    void probe() throws IOException {
        operation.exchange().response().getOutputStream().write(' ');
        operation.exchange().response().flushBuffer();
    }

    private void write(String type, Object object) throws IOException {
        begin();
        operation.exchange().streamLine(new Event(type, object));
    }
}

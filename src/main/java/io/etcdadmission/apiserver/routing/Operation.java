package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.negotiation.Encoding;
import io.etcdadmission.apiserver.negotiation.Exchange;
import io.etcdadmission.apiserver.negotiation.Representation;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import io.etcdadmission.apiserver.selectors.FieldSelector;
import io.etcdadmission.apiserver.selectors.LabelSelector;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One authorized call on a resource, and its answer.
 *
 * @param resource what is read or written, which for a subresource is its view
 * @param owner the resource that the path names
 */
record Operation<T extends ApiObject>(
        Exchange exchange, Resource<T> resource, Resource<?> owner, Call call, String name, Query query) {
    private static final List<Encoding> ENCODINGS = List.of(Encoding.JSON, Encoding.YAML);
    private static final List<Representation> OF_ONE =
            Representation.all(ENCODINGS, RequestedKind.OWN, RequestedKind.TABLE, RequestedKind.METADATA);
    private static final List<Representation> OF_MANY =
            Representation.all(ENCODINGS, RequestedKind.OWN, RequestedKind.TABLE, RequestedKind.METADATA_LIST);

    /** Chooses how to answer with one object. Call it before any write, because the choice can fail. */
    Representation representationOfOne() {
        return checked(exchange.choose(OF_ONE));
    }

    Representation representationOfMany() {
        return checked(exchange.choose(OF_MANY));
    }

    Representation checked(Representation representation) {
        if (representation.requestedKind().equals(RequestedKind.TABLE)) {
            Table.includedPart(query);
        }
        return representation;
    }

    void answer(int code, Representation representation, T object) throws IOException {
        exchange.answer(code, representation, asKind(representation.requestedKind(), object));
    }

    void answer(Representation representation, Page<T> page) throws IOException {
        Object list = representation.requestedKind().equals(RequestedKind.TABLE)
                ? Table.of(resource, page, query)
                : page.asList(resource, representation.requestedKind());
        exchange.answer(HttpServletResponse.SC_OK, representation, list);
    }

    Object asKind(RequestedKind requestedKind, T object) {
        if (requestedKind.equals(RequestedKind.TABLE)) {
            ObjectNode metadata = JsonNodeFactory.instance
                    .objectNode()
                    .put("resourceVersion", requireNonNullElse(object.metadata().getResourceVersion(), ""));
            return Table.of(resource, new Page<>(List.of(object), metadata), query);
        }
        return requestedKind.equals(RequestedKind.OWN) ? Documents.of(resource, object) : Documents.metadataOf(object);
    }

    <R> R found(Optional<R> result) {
        return result.orElseThrow(() -> ApiError.notFound(owner.fullName() + " " + quoted(name) + " not found")
                .about(owner.group(), owner.plural(), name));
    }

    /** The objects that the call's label and field selectors both match. */
    Predicate<T> selection() {
        LabelSelector labels = new LabelSelector(query.get("labelSelector"));
        return FieldSelector.parse(query.get("fieldSelector"))
                .on(resource)
                .and(object ->
                        labels.matches(requireNonNullElse(object.metadata().getLabels(), Map.of())));
    }
}

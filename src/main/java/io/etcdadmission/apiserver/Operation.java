package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * One authorized call on a resource, and its answer.
 *
 * @param resource what is read or written, which for a subresource is its view
 * @param owner the resource that the path names
 */
record Operation<T extends ApiObject>(
        Exchange exchange, Resource<T> resource, Resource<?> owner, Call call, String name, Query query) {
    private static final List<Encoding> ENCODINGS = List.of(Encoding.JSON, Encoding.YAML);
    private static final List<Offer> OF_ONE = Offer.all(ENCODINGS, Form.USUAL, Form.TABLE, Form.METADATA);
    private static final List<Offer> OF_MANY = Offer.all(ENCODINGS, Form.USUAL, Form.TABLE, Form.METADATA_LIST);

    /** Chosen before anything is written, as the choice can fail. */
    Offer offerForOne() {
        return checked(exchange.choose(OF_ONE));
    }

    Offer offerForMany() {
        return checked(exchange.choose(OF_MANY));
    }

    Offer checked(Offer offer) {
        if (offer.form().equals(Form.TABLE)) {
            Table.includedPart(query);
        }
        return offer;
    }

    void answer(int code, Offer offer, T object) throws IOException {
        exchange.answer(code, offer, inForm(offer.form(), object));
    }

    void answer(Offer offer, Page<T> page) throws IOException {
        Object list =
                offer.form().equals(Form.TABLE) ? Table.of(resource, page, query) : page.asList(resource, offer.form());
        exchange.answer(HttpServletResponse.SC_OK, offer, list);
    }

    Object inForm(Form form, T object) {
        if (form.equals(Form.TABLE)) {
            ObjectNode metadata = JsonNodeFactory.instance
                    .objectNode()
                    .put("resourceVersion", requireNonNullElse(object.metadata().getResourceVersion(), ""));
            return Table.of(resource, new Page<>(List.of(object), metadata), query);
        }
        return form.equals(Form.USUAL) ? Documents.of(resource, object) : Documents.metadataOf(object);
    }

    <R> R found(Optional<R> result) {
        return result.orElseThrow(() -> ApiError.notFound(owner.fullName() + " " + quoted(name) + " not found")
                .about(owner.group(), owner.plural(), name));
    }
}

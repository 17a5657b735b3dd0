package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.text.UserText;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Routes an authorized call on a resource to its handler, and answers with what that returns. */
final class ResourceCalls {
    private static final List<Offer> OFFERS = Offer.all(List.of(Encoding.JSON, Encoding.YAML), Form.USUAL, Form.TABLE);

    private final Registry registry;
    private final BodyReader bodies;
    private final Filter bodyLimits;

    ResourceCalls(Registry registry, BodyReader bodies, Filter bodyLimits) {
        this.registry = registry;
        this.bodies = bodies;
        this.bodyLimits = bodyLimits;
    }

    void serve(Exchange exchange, User user, Target target, Query query) throws IOException, ServletException {
        Resource<?> resource = registry.find(target)
                .filter(found -> isPathOf(found, target))
                .orElseThrow(() -> StaticDocuments.nothingAt(target));
        serve(exchange, resource, new Call(user, target.namespace(), exchange::warn), target, query);
    }

    private static boolean isPathOf(Resource<?> resource, Target target) {
        if (!target.subresource().isEmpty()) {
            return false;
        }
        if (!target.namespace().isEmpty()) {
            return resource.isNamespaced();
        }
        // Across all namespaces there is only the collection.
        return !resource.isNamespaced()
                || target.name().isEmpty()
                || Set.of("list", "watch").contains(target.verb());
    }

    private <T extends ApiObject> void serve(
            Exchange exchange, Resource<T> resource, Call call, Target target, Query query)
            throws IOException, ServletException {
        Handler<T> handler = resource.handler();
        String verb = target.verb();
        if (verb.equals("get") && handler instanceof Handler.Getter<T> getter) {
            Offer offer = exchange.choose(OFFERS);
            T object = getter.get(call, target.name())
                    .orElseThrow(
                            () -> ApiError.notFound(resource.fullName() + " " + quoted(target.name()) + " not found")
                                    .about(resource.group(), resource.plural(), target.name()));
            exchange.answer(HttpServletResponse.SC_OK, offer, inForm(offer, resource, object, query));
        } else if (verb.equals("list") && handler instanceof Handler.Lister<T> lister) {
            Offer offer = exchange.choose(OFFERS);
            Page<T> page = Page.of(resource, lister, call, query);
            exchange.answer(
                    HttpServletResponse.SC_OK,
                    offer,
                    offer.form().equals(Form.TABLE) ? Table.of(resource, page, query) : page.asList(resource));
        } else if (verb.equals("create") && handler instanceof Handler.Creator<T> creator) {
            if (!target.name().isEmpty()
                    || (resource.isNamespaced() && call.namespace().isEmpty())) {
                throw ApiError.methodNotAllowed("nothing can be created at this path; post to "
                        + (resource.isNamespaced() ? "namespaces/NAMESPACE/" : "") + resource.plural());
            }
            create(exchange, resource, creator, call, query);
        } else {
            String verbs = resource.verbs().stream().map(Verb::toString).collect(joining(" or "));
            throw ApiError.methodNotAllowed(
                            UserText.plain(verb) + " is not supported on " + resource.fullName() + "; use " + verbs)
                    .about(resource.group(), resource.plural(), "");
        }
    }

    private <T extends ApiObject> void create(
            Exchange exchange, Resource<T> resource, Handler.Creator<T> creator, Call call, Query query)
            throws IOException, ServletException {
        Offer offer = exchange.choose(OFFERS);
        BodyReader.requireJson(exchange.request());
        bodyLimits.doFilter(exchange.request(), new LimitErrors(exchange.response()), (limited, unused) -> {
            T object = bodies.read(limited.getInputStream(), resource, call, query);
            T created;
            try {
                created = creator.create(call, object);
            } catch (ApiError e) {
                throw e.about(
                        resource.group(),
                        resource.kind(),
                        requireNonNullElse(object.metadata().getName(), ""));
            }
            exchange.answer(HttpServletResponse.SC_CREATED, offer, inForm(offer, resource, created, query));
        });
    }

    private static <T extends ApiObject> Object inForm(Offer offer, Resource<T> resource, T object, Query query) {
        if (!offer.form().equals(Form.TABLE)) {
            return Documents.of(resource, object);
        }
        ObjectNode metadata = JsonNodeFactory.instance
                .objectNode()
                .put("resourceVersion", requireNonNullElse(object.metadata().getResourceVersion(), ""));
        return Table.of(resource, new Page<>(List.of(object), metadata), query);
    }

    /** Turns the limits' refusals into Statuses. */
    private static final class LimitErrors extends HttpServletResponseWrapper {
        LimitErrors(HttpServletResponse response) {
            super(response);
        }

        @Override
        public void sendError(int code, String message) {
            throw code == SC_REQUEST_ENTITY_TOO_LARGE
                    ? new ApiError(code, "RequestEntityTooLarge", message)
                    : ApiError.tooManyRequests(message);
        }
    }
}

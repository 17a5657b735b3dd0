package io.etcdadmission.apiserver.routing;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Registry;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.Target;
import io.etcdadmission.apiserver.User;
import io.etcdadmission.apiserver.Verb;
import io.etcdadmission.apiserver.negotiation.Exchange;
import io.etcdadmission.text.UserText;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Routes an authorized call on a resource to the verb of its handler. */
public record ResourceCalls(Registry registry, Writes writes, Deletes deletes, Watches watches) {
    public void serve(Exchange exchange, User user, Target target, Query query) throws IOException, ServletException {
        Resource<?> owner = registry.find(target)
                .filter(found -> isPathOf(found, target))
                .orElseThrow(() -> StaticDocuments.nothingAt(target));
        Resource<?> resource = target.subresource().isEmpty()
                ? owner
                : registry.subresourcesOf(owner).get(target.subresource());
        if (resource == null) {
            throw StaticDocuments.nothingAt(target);
        }
        Verb verb = verbOf(target, resource, owner);
        Call call = new Call(user, target.namespace(), target.subresource(), query.isDryRun(), exchange::warn);
        serve(verb, new Operation<>(exchange, resource, owner, call, target.name(), query));
    }

    private static boolean isPathOf(Resource<?> resource, Target target) {
        if (!target.namespace().isEmpty()) {
            return resource.isNamespaced();
        }
        // Across all namespaces there is only the collection.
        return !resource.isNamespaced() || target.name().isEmpty() || isListing(target);
    }

    // For a list or a watch, the target's name comes from a field selector, not from the path.
    private static boolean isListing(Target target) {
        return target.verb().equals("list") || target.verb().equals("watch");
    }

    private static Verb verbOf(Target target, Resource<?> resource, Resource<?> owner) {
        Verb verb = resource.verbs().stream()
                .filter(served -> served.toString().equals(target.verb()))
                .findFirst()
                .orElseThrow(() -> ApiError.methodNotAllowed(UserText.plain(target.verb()) + " is not supported on "
                                + owner.fullName() + (target.subresource().isEmpty() ? "" : "/" + target.subresource())
                                + "; use "
                                + resource.verbs().stream().map(Verb::toString).collect(joining(" or ")))
                        .about(owner.group(), owner.plural(), ""));
        boolean lacksNamespace = owner.isNamespaced() && target.namespace().isEmpty();
        if (!isListing(target)
                && (lacksNamespace || verb.isOnCollection() != target.name().isEmpty())) {
            throw ApiError.methodNotAllowed(verb + " is not supported at this path; send it to "
                    + (owner.isNamespaced() ? "namespaces/NAMESPACE/" : "") + owner.plural()
                    + (verb.isOnCollection() ? "" : "/NAME"));
        }
        return verb;
    }

    private <T extends ApiObject> void serve(Verb verb, Operation<T> operation) throws IOException, ServletException {
        Handler<T> handler = operation.resource().handler();
        switch (verb) {
            case GET -> get(operation, (Handler.Getter<T>) handler);
            case LIST ->
                operation.answer(operation.representationOfMany(), Page.of(operation, (Handler.Lister<T>) handler));
            case WATCH -> watches.serve(operation, (Handler.Watcher<T>) handler);
            case CREATE -> writes.create(operation, (Handler.Creator<T>) handler);
            case UPDATE -> writes.update(operation, (Handler.Updater<T>) handler);
            case PATCH -> writes.patch(operation, (Handler.Updater<T>) handler);
            case DELETE -> deletes.one(operation, (Handler.Deleter<T>) handler);
            case DELETECOLLECTION ->
                deletes.selected(operation, (Handler.Lister<T>) handler, (Handler.Deleter<T>) handler);
        }
    }

    private static <T extends ApiObject> void get(Operation<T> operation, Handler.Getter<T> getter) throws IOException {
        operation.answer(
                HttpServletResponse.SC_OK,
                operation.representationOfOne(),
                operation.found(getter.get(operation.call(), operation.name())));
    }
}

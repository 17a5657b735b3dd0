package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Precondition;
import io.etcdadmission.apiserver.Traits;
import io.etcdadmission.apiserver.negotiation.Representation;
import io.etcdadmission.apiserver.patch.Patch;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * Serves create, update and patch. For every handler, a stale write fails, and the status can be written only through
 * its subresource.
 */
public record Writes(LimitedBodies bodies, BodyReader reader) {
    <T extends ApiObject> void create(Operation<T> operation, Handler.Creator<T> creator)
            throws IOException, ServletException {
        Representation representation = operation.representationOfOne();
        BodyReader.requireJson(operation.exchange().request());
        bodies.with(operation.exchange(), body -> {
            T object = Traits.withStatusOf(reader.read(body, operation), null);
            T created;
            try {
                created = creator.create(operation.call(), object);
            } catch (ApiError e) {
                throw about(e, operation, requireNonNullElse(object.metadata().getName(), ""));
            }
            operation.answer(HttpServletResponse.SC_CREATED, representation, created);
        });
    }

    <T extends ApiObject> void update(Operation<T> operation, Handler.Updater<T> updater)
            throws IOException, ServletException {
        Representation representation = operation.representationOfOne();
        BodyReader.requireJson(operation.exchange().request());
        bodies.with(operation.exchange(), body -> {
            T sent = named(reader.read(body, operation), operation);
            operation.answer(HttpServletResponse.SC_OK, representation, replace(operation, updater, stored -> sent));
        });
    }

    <T extends ApiObject> void patch(Operation<T> operation, Handler.Updater<T> updater)
            throws IOException, ServletException {
        Representation representation = operation.representationOfOne();
        Patch.Type type = Patch.Type.of(operation.exchange().request());
        bodies.with(operation.exchange(), body -> {
            Patch patch = Patch.of(type, reader.readPatch(body, operation));
            T patched =
                    replace(operation, updater, stored -> named(reader.patched(stored, patch, operation), operation));
            operation.answer(HttpServletResponse.SC_OK, representation, patched);
        });
    }

    private static <T extends ApiObject> T replace(
            Operation<T> operation, Handler.Updater<T> updater, UnaryOperator<T> change) {
        try {
            return operation.found(updater.update(operation.call(), operation.name(), stored -> {
                T next = change.apply(stored);
                requireCurrent(next.metadata(), stored.metadata(), operation);
                return operation.call().subresource().isEmpty() ? Traits.withStatusOf(next, stored) : next;
            }));
        } catch (ApiError e) {
            throw about(e, operation, operation.name());
        }
    }

    private static <T extends ApiObject> T named(T object, Operation<T> operation) {
        String name = requireNonNullElse(object.metadata().getName(), "");
        if (!name.equals(operation.name())) {
            throw ApiError.badRequest("metadata.name is " + quoted(name) + ", but the path names "
                    + quoted(operation.name()) + "; make them agree");
        }
        return object;
    }

    private static void requireCurrent(ObjectMeta sent, ObjectMeta stored, Operation<?> operation) {
        // A view such as Scale overwrites so little that it may be sent without a resourceVersion.
        boolean isWhole = operation.resource().type().equals(operation.owner().type());
        if (isWhole && StringUtils.isEmpty(sent.getResourceVersion()) && stored.getResourceVersion() != null) {
            throw ApiError.invalid(
                    "metadata.resourceVersion",
                    "must be specified for an update; get the object, change it, and send it back");
        }
        Precondition.require(sent.getUid(), sent.getResourceVersion(), operation.owner(), stored);
    }

    private static ApiError about(ApiError error, Operation<?> operation, String name) {
        return error.about(operation.resource().group(), operation.resource().kind(), name);
    }
}

package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.negotiation.Representation;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Deletes one object, or all that the selectors match. */
public record Deletes(LimitedBodies bodies, BodyReader reader) {
    <T extends ApiObject> void one(Operation<T> operation, Handler.Deleter<T> deleter)
            throws IOException, ServletException {
        Representation representation = operation.representationOfOne();
        bodies.with(operation.exchange(), body -> {
            DeleteOptions options = optionsOf(body, operation);
            Handler.Deleted<T> deleted =
                    operation.found(deleter.delete(callWith(options, operation), operation.name(), options));
            if (deleted.isGone()) {
                operation
                        .exchange()
                        .answer(
                                HttpServletResponse.SC_OK,
                                new Representation(representation.encoding(), RequestedKind.OWN),
                                success(operation.resource(), deleted.object().metadata()));
            } else {
                operation.answer(HttpServletResponse.SC_OK, representation, deleted.object());
            }
        });
    }

    /** Deletes the selected objects. As in Kubernetes, it stops at the first refusal, and undoes no earlier delete. */
    <T extends ApiObject> void selected(Operation<T> operation, Handler.Lister<T> lister, Handler.Deleter<T> deleter)
            throws IOException, ServletException {
        Representation representation = operation.representationOfMany();
        bodies.with(operation.exchange(), body -> {
            DeleteOptions options = optionsOf(body, operation);
            Call call = callWith(options, operation);
            Page<T> page = Page.of(operation, lister);
            page.objects()
                    .forEach(object -> deleter.delete(call, object.metadata().getName(), options));
            operation.answer(representation, page);
        });
    }

    private DeleteOptions optionsOf(InputStream body, Operation<?> operation) throws IOException {
        DeleteOptions options = reader.readDeleteOptions(body, operation);
        Query query = operation.query();
        String policy = requireNonNullElse(options.getPropagationPolicy(), query.get("propagationPolicy"));
        if (!List.of("", "Background", "Foreground", "Orphan").contains(policy)) {
            throw ApiError.badRequest(
                    "propagationPolicy is " + quoted(policy) + "; use Background, Foreground or Orphan");
        }
        if (!policy.isEmpty()
                && (options.getOrphanDependents() != null
                        || !query.get("orphanDependents").isEmpty())) {
            throw ApiError.invalid(
                    "propagationPolicy", "is set together with orphanDependents; remove orphanDependents");
        }
        boolean orphans = requireNonNullElse(options.getOrphanDependents(), query.isSet("orphanDependents"));
        options.setPropagationPolicy(policy.isEmpty() && orphans ? "Orphan" : policy);
        return options;
    }

    // kubectl asks for a dry run in the body of a delete, but in the query of other requests.
    private static Call callWith(DeleteOptions options, Operation<?> operation) {
        options.getDryRun().forEach(Query::requireDryRunOfAll);
        return options.getDryRun().isEmpty()
                ? operation.call()
                : operation.call().asDryRun();
    }

    private static ObjectNode success(Resource<?> resource, ObjectMeta gone) {
        ObjectNode status = Documents.of("v1", "Status");
        status.putObject("metadata");
        status.put("status", "Success")
                .putObject("details")
                .put("name", gone.getName())
                .put("group", resource.group())
                .put("kind", resource.plural())
                .put("uid", gone.getUid());
        return status;
    }
}

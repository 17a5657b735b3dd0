package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The objects in the answer to one list call. The continue token holds all that the next page needs, so any replica can
 * serve that page. It starts after the last key, at the same version if the handler remembers it, or else at the
 * newest.
 *
 * @param metadata the metadata of the list
 */
record Page<T extends ApiObject>(List<T> objects, ObjectNode metadata) {
    /** Where a page starts. Version 0 means the newest version. */
    private record Position(long version, String afterKey) {
        private static final Pattern TOKEN = Pattern.compile("(\\d{1,18}) after:(.*)");

        static Position of(String token) {
            try {
                Matcher parts = TOKEN.matcher(new String(Base64.getUrlDecoder().decode(token), StandardCharsets.UTF_8));
                if (parts.matches()) {
                    return new Position(Long.parseLong(parts.group(1)), parts.group(2));
                }
            } catch (IllegalArgumentException notBase64) {
                // Refused below.
            }
            throw ApiError.badRequest(
                    "the continue token " + quoted(token) + " was not issued by this server; list without it");
        }

        String token() {
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString((version + " after:" + afterKey).getBytes(StandardCharsets.UTF_8));
        }
    }

    static <T extends ApiObject> Page<T> of(Operation<T> operation, Handler.Lister<T> lister) {
        Query query = operation.query();
        Predicate<T> selection = operation.selection();
        long limit = query.number("limit");
        long wanted = query.version();
        boolean isExact = isExact(query, lister instanceof Handler.Watcher);
        Position start = query.get("continue").isEmpty()
                ? new Position(isExact ? wanted : 0, "")
                : Position.of(query.get("continue"));
        Handler.Listing<T> listing = start.version() > 0 && lister instanceof Handler.Watcher<T> history
                ? history.listAt(operation.call(), start.afterKey(), start.version())
                : lister.list(operation.call(), start.afterKey());
        try (Stream<T> all = listing.objects()) {
            long version = NumberUtils.toLong(listing.resourceVersion());
            if (wanted > version) {
                throw ApiError.futureVersion(wanted, version);
            }
            if (isExact && wanted > 0 && wanted < version) {
                throw ApiError.expired(wanted);
            }
            Iterator<T> selected = all.filter(selection).iterator();
            List<T> objects = new ArrayList<>();
            while ((limit <= 0 || objects.size() < limit) && selected.hasNext()) {
                objects.add(selected.next());
            }
            ObjectNode metadata =
                    JsonNodeFactory.instance.objectNode().put("resourceVersion", listing.resourceVersion());
            if (selected.hasNext()) {
                ObjectMeta last = objects.get(objects.size() - 1).metadata();
                metadata.put(
                        "continue",
                        new Position(version, requireNonNullElse(last.getNamespace(), "") + "/" + last.getName())
                                .token());
            }
            return new Page<>(objects, metadata);
        }
    }

    private static boolean isExact(Query query, boolean hasHistory) {
        if (!query.get("sendInitialEvents").isEmpty()) {
            throw ApiError.invalid("sendInitialEvents", "is for a watch; remove it, or add watch=true");
        }
        if (query.get("resourceVersionMatch").isEmpty()) {
            // Kubernetes' rule from before resourceVersionMatch existed: a list with a limit is exact.
            return hasHistory && query.number("limit") > 0;
        }
        boolean isExact =
                query.oneOf("resourceVersionMatch", "NotOlderThan", "Exact").equals("Exact");
        if (isExact && query.version() == 0) {
            throw ApiError.invalid("resourceVersionMatch", "Exact needs a resourceVersion other than 0; add one");
        }
        return isExact;
    }

    /** Returns the page as a list document for the mapper to write. */
    Object asList(Resource<T> resource, RequestedKind requestedKind) {
        boolean isWhole = requestedKind.equals(RequestedKind.OWN);
        ObjectNode list = isWhole
                ? Documents.of(resource.apiVersion(), resource.kind() + "List")
                : Documents.of(requestedKind.apiVersion(), requestedKind.kind());
        list.set("metadata", metadata);
        return list.putPOJO(
                "items",
                objects.stream()
                        .map(object -> isWhole ? Documents.of(resource, object) : Documents.metadataOf(object))
                        .toList());
    }
}

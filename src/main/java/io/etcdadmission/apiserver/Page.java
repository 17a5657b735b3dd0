package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The objects that one list call answers with. The next page goes on after the last key, in the data as it is by then,
 * so any replica can serve it and a token never expires.
 *
 * @param metadata the list's
 */
record Page<T extends ApiObject>(List<T> objects, ObjectNode metadata) {
    private static final String TOKEN_START = "after:";

    static <T extends ApiObject> Page<T> of(Resource<T> resource, Handler.Lister<T> lister, Call call, Query query) {
        LabelSelector labels = new LabelSelector(query.get("labelSelector"));
        Predicate<T> fields = FieldSelector.parse(query.get("fieldSelector")).on(resource);
        long limit = query.number("limit");
        Handler.Listing<T> listing = lister.list(call, keyIn(query.get("continue")));
        try (Stream<T> all = listing.objects()) {
            requireVersion(listing.resourceVersion(), query);
            Iterator<T> selected = all.filter(fields)
                    .filter(object ->
                            labels.matches(requireNonNullElse(object.metadata().getLabels(), Map.of())))
                    .iterator();
            List<T> objects = new ArrayList<>();
            while ((limit <= 0 || objects.size() < limit) && selected.hasNext()) {
                objects.add(selected.next());
            }
            ObjectNode metadata =
                    JsonNodeFactory.instance.objectNode().put("resourceVersion", listing.resourceVersion());
            if (selected.hasNext()) {
                metadata.put(
                        "continue", tokenAfter(objects.get(objects.size() - 1).metadata()));
            }
            return new Page<>(objects, metadata);
        }
    }

    /** The list of its kind, for the mapper to write. */
    Object asList(Resource<T> resource) {
        ObjectNode list =
                Documents.of(resource.apiVersion(), resource.kind() + "List").set("metadata", metadata);
        return list.putPOJO(
                "items",
                objects.stream().map(object -> Documents.of(resource, object)).toList());
    }

    // A handler has only its newest data.
    private static void requireVersion(String current, Query query) {
        long wanted = query.number("resourceVersion");
        boolean isExact =
                query.oneOf("resourceVersionMatch", "NotOlderThan", "Exact").equals("Exact");
        if (wanted == 0) {
            return;
        }
        long had = NumberUtils.toLong(current);
        if (wanted > had) {
            // client-go looks for these first words.
            throw new ApiError(
                            504,
                            "Timeout",
                            "Too large resource version: " + wanted + ", current: " + had + "; list without one")
                    .passing();
        }
        if (isExact && wanted < had) {
            throw new ApiError(410, "Expired", "resource version " + wanted + " is no longer kept; list without one");
        }
    }

    private static String tokenAfter(ObjectMeta last) {
        String key = requireNonNullElse(last.getNamespace(), "") + "/" + last.getName();
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((TOKEN_START + key).getBytes(StandardCharsets.UTF_8));
    }

    private static String keyIn(String token) {
        if (token.isEmpty()) {
            return "";
        }
        try {
            String text = new String(Base64.getUrlDecoder().decode(token), StandardCharsets.UTF_8);
            if (text.startsWith(TOKEN_START)) {
                return text.substring(TOKEN_START.length());
            }
        } catch (IllegalArgumentException notBase64) {
            // Refused below.
        }
        throw ApiError.badRequest(
                "the continue token " + quoted(token) + " is not one of this server's; list without it");
    }
}

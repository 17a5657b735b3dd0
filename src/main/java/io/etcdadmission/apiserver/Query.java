package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;

/** A request's parameters. The servlet's own would include a form in the body, which nothing may read yet. */
final class Query {
    private final Map<String, String> values = new HashMap<>();

    Query(@Nullable String encoded) {
        UriComponentsBuilder.newInstance()
                .query(requireNonNullElse(encoded, ""))
                .build()
                .getQueryParams()
                .forEach((name, all) -> values.putIfAbsent(decoded(name), decoded(requireNonNullElse(all.get(0), ""))));
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw ApiError.badRequest(quoted(text) + " in the query has a stray %; write it as %25");
        }
    }

    /** Empty when absent. */
    String get(String name) {
        return values.getOrDefault(name, "");
    }

    /** As in Go, anything but false and 0 is true. */
    boolean isSet(String name) {
        return values.containsKey(name) && !get(name).equals("0") && !get(name).equalsIgnoreCase("false");
    }

    /** Zero when absent. */
    long number(String name) {
        try {
            return get(name).isEmpty() ? 0 : Long.parseLong(get(name));
        } catch (NumberFormatException e) {
            throw ApiError.badRequest(name + " is " + quoted(get(name)) + "; use a whole number");
        }
    }

    /** Zero when absent. */
    long version() {
        if (number("resourceVersion") < 0) {
            throw ApiError.badRequest("resourceVersion is negative; use one that the server gave");
        }
        return number("resourceVersion");
    }

    boolean isDryRun() {
        if (values.containsKey("dryRun")) {
            requireDryRunOfAll(get("dryRun"));
        }
        return values.containsKey("dryRun");
    }

    static void requireDryRunOfAll(String stated) {
        if (!stated.equals("All")) {
            throw ApiError.badRequest("dryRun is " + quoted(stated) + "; use All");
        }
    }

    /** The first choice when absent. */
    String oneOf(String name, String... choices) {
        String value = get(name).isEmpty() ? choices[0] : get(name);
        if (!List.of(choices).contains(value)) {
            throw ApiError.badRequest(name + " is " + quoted(value) + "; use " + String.join(", ", choices));
        }
        return value;
    }
}

package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiError;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;

/** A request's query parameters. The servlet's getParameter would also read a form body, which must stay unread. */
public final class Query {
    private final Map<String, String> values = new HashMap<>();

    public Query(@Nullable String encoded) {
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

    /** Returns the parameter's value, or an empty string when it is absent. */
    public String get(String name) {
        return values.getOrDefault(name, "");
    }

    /** As in Go, anything but false and 0 is true. */
    boolean isSet(String name) {
        return values.containsKey(name) && !get(name).equals("0") && !get(name).equalsIgnoreCase("false");
    }

    /** Returns the parameter as a number, or 0 when it is absent. */
    long number(String name) {
        try {
            return get(name).isEmpty() ? 0 : Long.parseLong(get(name));
        } catch (NumberFormatException e) {
            throw ApiError.badRequest(name + " is " + quoted(get(name)) + "; use a whole number");
        }
    }

    /** Returns the {@code resourceVersion} parameter, or 0 when it is absent. */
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

    /** Returns the parameter, which must be one of the choices. The first choice is the default. */
    String oneOf(String name, String... choices) {
        String value = get(name).isEmpty() ? choices[0] : get(name);
        if (!List.of(choices).contains(value)) {
            throw ApiError.badRequest(name + " is " + quoted(value) + "; use " + String.join(", ", choices));
        }
        return value;
    }
}

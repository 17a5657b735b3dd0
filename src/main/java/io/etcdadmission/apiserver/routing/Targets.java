package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Target;
import io.etcdadmission.apiserver.selectors.FieldSelector;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;

/** Works out from a request's method and URL what it asks for. */
public final class Targets {
    // The leading slash gives an empty first segment.
    private static final int SEGMENTS_BEFORE_RESOURCE = 4;

    private Targets() {}

    public static Target of(String method, String encodedPath, Query query) {
        List<String> segments =
                Stream.of(encodedPath.split("/+")).map(Targets::decoded).toList();
        String path = String.join("/", segments);
        String lowerCase = method.toLowerCase(Locale.ROOT);
        if (segments.size() <= SEGMENTS_BEFORE_RESOURCE || !segments.get(1).equals("apis")) {
            return new Target(lowerCase, path.isEmpty() ? "/" : path, "", "", "", "", "", "");
        }
        List<String> rest = segments.subList(SEGMENTS_BEFORE_RESOURCE, segments.size());
        boolean isNamespaced = rest.get(0).equals("namespaces") && rest.size() > 2;
        List<String> parts = isNamespaced ? rest.subList(2, rest.size()) : rest;
        String name = parts.size() > 1 ? parts.get(1) : "";
        String verb = switch (lowerCase) {
            case "get", "head" -> name.isEmpty() ? (query.isSet("watch") ? "watch" : "list") : "get";
            case "post" -> "create";
            case "put" -> "update";
            case "delete" -> name.isEmpty() ? "deletecollection" : "delete";
            case "patch" -> "patch";
            // Tomcat accepts any word as a method. Upper case keeps it from matching a Kubernetes verb.
            default -> method.toUpperCase(Locale.ROOT);
        };
        // A role limited to one name also allows a list or watch that selects that name.
        if (verb.equals("list") || verb.equals("watch")) {
            name = FieldSelector.parse(query.get("fieldSelector")).requiredName();
        }
        return new Target(
                verb,
                path,
                segments.get(2),
                segments.get(3),
                isNamespaced ? rest.get(1) : "",
                parts.get(0),
                name,
                parts.stream().skip(2).collect(joining("/")));
    }

    private static String decoded(String segment) {
        String text = UriUtils.decode(segment, StandardCharsets.UTF_8);
        if (text.contains("/")) {
            throw ApiError.badRequest(quoted(text) + " cannot be part of a path; no name has a slash");
        }
        return text;
    }
}

package io.etcdadmission.apiserver.delegation;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.User;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;

/** The names of the headers in which a front proxy says who is calling. */
record IdentityHeaders(List<String> user, List<String> uid, List<String> group, List<String> extraPrefixes) {
    private static final String AUTHENTICATED = "system:authenticated";

    User userOf(HttpServletRequest request) {
        String name = values(request, user)
                .findFirst()
                .orElseThrow(
                        () -> ApiError.unauthorized("no header names a user; call this API through kube-apiserver"));
        List<String> groups = new ArrayList<>(values(request, group).toList());
        // The aggregator's own calls come with no group, and reading OpenAPI requires system:authenticated.
        if (!name.equals("system:anonymous")
                && !groups.contains(AUTHENTICATED)
                && !groups.contains("system:unauthenticated")) {
            groups.add(AUTHENTICATED);
        }
        return new User(name, values(request, uid).findFirst().orElse(""), groups, extraOf(request));
    }

    private Map<String, List<String>> extraOf(HttpServletRequest request) {
        Map<String, List<String>> extra = new TreeMap<>();
        Collections.list(request.getHeaderNames()).stream()
                .map(header -> header.toLowerCase(Locale.ROOT))
                .distinct()
                .forEach(header -> extraPrefixes.stream()
                        .filter(prefix -> header.startsWith(prefix.toLowerCase(Locale.ROOT)))
                        .forEach(prefix -> extra.computeIfAbsent(
                                        unescaped(header.substring(prefix.length())), key -> new ArrayList<>())
                                .addAll(all(request, header).toList())));
        return extra;
    }

    private static String unescaped(String key) {
        try {
            return UriUtils.decode(key, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return key;
        }
    }

    private static Stream<String> values(HttpServletRequest request, List<String> headers) {
        return headers.stream().flatMap(header -> all(request, header)).filter(value -> !value.isEmpty());
    }

    // Go sends UTF-8, and Tomcat reads a character per byte.
    private static Stream<String> all(HttpServletRequest request, String header) {
        return Collections.list(request.getHeaders(header)).stream()
                .map(value -> new String(value.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8));
    }
}

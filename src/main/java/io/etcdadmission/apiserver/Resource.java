package io.etcdadmission.apiserver;

import io.etcdadmission.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One resource in one version. Its kind is the name of its type.
 *
 * @param fields what a field selector may name, beside the name and the namespace
 */
public record Resource<T extends ApiObject>(
        String group,
        String version,
        String plural,
        Class<T> type,
        boolean isNamespaced,
        Handler<T> handler,
        List<Column<T>> columns,
        Map<String, Function<T, String>> fields) {
    public Resource {
        if (!Names.isDnsSubdomain(group) || !Names.isDnsLabel(version) || !Names.isDnsLabel(plural)) {
            throw new IllegalArgumentException(
                    plural + " in " + group + "/" + version + " cannot be served; use DNS names in lower case");
        }
    }

    /** The API version reads {@code group/version}. */
    public static <T extends ApiObject> Resource<T> namespaced(
            String apiVersion, String plural, Class<T> type, Handler<T> handler) {
        return of(apiVersion, plural, type, true, handler);
    }

    public static <T extends ApiObject> Resource<T> clusterScoped(
            String apiVersion, String plural, Class<T> type, Handler<T> handler) {
        return of(apiVersion, plural, type, false, handler);
    }

    private static <T extends ApiObject> Resource<T> of(
            String apiVersion, String plural, Class<T> type, boolean isNamespaced, Handler<T> handler) {
        int slash = apiVersion.indexOf('/');
        return new Resource<>(
                apiVersion.substring(0, Math.max(slash, 0)),
                apiVersion.substring(slash + 1),
                plural,
                type,
                isNamespaced,
                handler,
                List.of(),
                Map.of());
    }

    public Resource<T> withColumns(List<Column<T>> others) {
        return new Resource<>(group, version, plural, type, isNamespaced, handler, List.copyOf(others), fields);
    }

    public Resource<T> withFields(Map<String, Function<T, String>> others) {
        return new Resource<>(group, version, plural, type, isNamespaced, handler, columns, Map.copyOf(others));
    }

    String apiVersion() {
        return group + "/" + version;
    }

    String kind() {
        return type.getSimpleName();
    }

    String singular() {
        return kind().toLowerCase(Locale.ROOT);
    }

    /** As Kubernetes' messages name it. */
    String fullName() {
        return plural + "." + group;
    }

    List<Verb> verbs() {
        return Stream.of(Verb.values()).filter(verb -> verb.isServedBy(handler)).toList();
    }
}

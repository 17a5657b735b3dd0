package io.etcdadmission.apiserver;

import com.fasterxml.jackson.annotation.JsonTypeName;
import io.etcdadmission.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One resource in one version. Its kind is the name of its type, or the {@link JsonTypeName}.
 *
 * @param fields the fields that a field selector may name, besides the name and the namespace
 * @param subresources the subresources in addition to those that the type declares
 */
public record Resource<T extends ApiObject>(
        String group,
        String version,
        String plural,
        Class<T> type,
        boolean isNamespaced,
        Handler<T> handler,
        List<Column<T>> columns,
        Map<String, Function<T, String>> fields,
        List<String> shortNames,
        List<Subresource<T, ?>> subresources) {
    public Resource {
        if (!Names.isDnsSubdomain(group) || !Names.isDnsLabel(version) || !Names.isDnsLabel(plural)) {
            throw new IllegalArgumentException(
                    plural + " in " + group + "/" + version + " cannot be served; use DNS names in lower case");
        }
    }

    /**
     * Returns a namespaced resource, with {@code apiVersion} in the form {@code group/version}. The resource has no
     * handler yet, unless the type itself is a handler.
     */
    public static <T extends ApiObject> Resource<T> namespaced(String apiVersion, String plural, Class<T> type) {
        return of(apiVersion, plural, type, true);
    }

    public static <T extends ApiObject> Resource<T> clusterScoped(String apiVersion, String plural, Class<T> type) {
        return of(apiVersion, plural, type, false);
    }

    static <T extends ApiObject> Resource<T> of(String apiVersion, String plural, Class<T> type, boolean isNamespaced) {
        int slash = apiVersion.indexOf('/');
        return new Resource<>(
                apiVersion.substring(0, Math.max(slash, 0)),
                apiVersion.substring(slash + 1),
                plural,
                type,
                isNamespaced,
                Traits.ownHandler(type),
                List.of(),
                Map.of(),
                List.of(),
                List.of());
    }

    public Resource<T> withHandler(Handler<T> other) {
        return new Resource<>(
                group, version, plural, type, isNamespaced, other, columns, fields, shortNames, subresources);
    }

    public Resource<T> withColumns(List<Column<T>> others) {
        return new Resource<>(
                group, version, plural, type, isNamespaced, handler, others, fields, shortNames, subresources);
    }

    public Resource<T> withFields(Map<String, Function<T, String>> others) {
        return new Resource<>(
                group, version, plural, type, isNamespaced, handler, columns, others, shortNames, subresources);
    }

    public Resource<T> withShortNames(List<String> others) {
        return new Resource<>(
                group, version, plural, type, isNamespaced, handler, columns, fields, others, subresources);
    }

    /** Sets the subresources that the type cannot declare, because they need more than the object itself. */
    public Resource<T> withSubresources(List<Subresource<T, ?>> others) {
        return new Resource<>(group, version, plural, type, isNamespaced, handler, columns, fields, shortNames, others);
    }

    public String apiVersion() {
        return group + "/" + version;
    }

    public String kind() {
        JsonTypeName stated = type.getAnnotation(JsonTypeName.class);
        return stated == null ? type.getSimpleName() : stated.value();
    }

    /** Returns {@code plural.group}, which is how Kubernetes' messages name a resource. */
    public String fullName() {
        return plural + "." + group;
    }

    public boolean hasHandler() {
        return !verbs().isEmpty();
    }

    public T defaulted(T object) {
        return object instanceof ApiObject.WithDefaults<?> some ? type.cast(some.withDefaults()) : object;
    }

    public String singular() {
        return kind().toLowerCase(Locale.ROOT);
    }

    public List<Verb> verbs() {
        return Stream.of(Verb.values()).filter(verb -> verb.isServedBy(handler)).toList();
    }
}

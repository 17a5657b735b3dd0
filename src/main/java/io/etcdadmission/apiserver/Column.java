package io.etcdadmission.apiserver;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of {@code kubectl get}, between the name and the age.
 *
 * @param type as OpenAPI names it
 */
public record Column<T>(String name, String type, String description, Function<T, @Nullable Object> cell) {
    public static <T> Column<T> text(String name, String description, Function<T, @Nullable Object> cell) {
        return new Column<>(name, "string", description, cell);
    }

    public static <T> Column<T> integer(String name, String description, Function<T, @Nullable Object> cell) {
        return new Column<>(name, "integer", description, cell);
    }
}

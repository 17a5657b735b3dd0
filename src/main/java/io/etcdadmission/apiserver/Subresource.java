package io.etcdadmission.apiserver;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A view of an object, at a path below the object's own. It is read and written through the parent's handler. */
public final class Subresource<T extends ApiObject, S extends ApiObject> {
    private final String name;
    private final Function<Resource<T>, Resource<S>> kind;
    private final Function<T, S> read;
    private final @Nullable BiFunction<T, S, T> write;

    Subresource(
            String name,
            Function<Resource<T>, Resource<S>> kind,
            Function<T, S> read,
            @Nullable BiFunction<T, S, T> write) {
        this.name = name;
        this.kind = kind;
        this.read = read;
        this.write = write;
    }

    /**
     * Returns a subresource whose kind is in the parent's group and version. Give the view the parent's metadata, so
     * that stale writes are detected.
     */
    public static <T extends ApiObject, S extends ApiObject> Subresource<T, S> of(
            String name, Class<S> type, Function<T, S> read) {
        return new Subresource<>(
                name,
                parent -> Resource.of(parent.apiVersion(), parent.plural(), type, parent.isNamespaced()),
                read,
                null);
    }

    /** Returns a subresource with the kind and the columns of another resource. */
    public static <T extends ApiObject, S extends ApiObject> Subresource<T, S> of(
            String name, Resource<S> kind, Function<T, S> read) {
        return new Subresource<>(name, parent -> kind, read, null);
    }

    /** Returns a writable copy. {@code merge} takes the stored object and the sent view, and returns what to store. */
    public Subresource<T, S> writtenBy(BiFunction<T, S, T> merge) {
        return new Subresource<>(name, kind, read, merge);
    }

    String name() {
        return name;
    }

    /** Returns this subresource as a resource of its own, with the verbs that the parent's handler makes possible. */
    Resource<S> on(Resource<T> parent, Handler.Getter<T> objects) {
        Handler.Getter<S> views = (call, object) -> objects.get(call, object).map(read);
        BiFunction<T, S, T> merge = write;
        if (merge == null || !(objects instanceof Handler.Updater<T> updater)) {
            return kind.apply(parent).withHandler(views);
        }
        return kind.apply(parent).withHandler(new Handler.Updater<S>() {
            @Override
            public Optional<S> get(Call call, String object) {
                return views.get(call, object);
            }

            @Override
            public Optional<S> update(Call call, String object, UnaryOperator<S> change) {
                return updater.update(call, object, stored -> merge.apply(stored, change.apply(read.apply(stored))))
                        .map(read);
            }
        });
    }
}

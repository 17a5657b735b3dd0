package io.etcdadmission.apiserver;

import io.fabric8.kubernetes.api.model.DeleteOptions;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Serves a resource, with one or more verbs for each nested interface it implements. Fails with {@link ApiError}. */
public interface Handler<T extends ApiObject> {
    interface Getter<T extends ApiObject> extends Handler<T> {
        Optional<T> get(Call call, String name);
    }

    interface Lister<T extends ApiObject> extends Handler<T> {
        /**
         * Lists the objects in the call's namespace, sorted by their {@code namespace/name} keys. The kit applies
         * selectors and the limit.
         *
         * @param after the key that the previous page ended with, or empty
         */
        Listing<T> list(Call call, String after);
    }

    /** Serves watches. It remembers recent versions, so all pages of a list also come from one snapshot. */
    interface Watcher<T extends ApiObject> extends Lister<T> {
        Listing<T> listAt(Call call, String after, long version);

        Changes<T> watch(Call call, long afterVersion);
    }

    interface Creator<T extends ApiObject> extends Handler<T> {
        /** Creates the object, which already matches its schema and has the call's namespace in its metadata. */
        T create(Call call, T object);
    }

    /** Serves update and patch. */
    interface Updater<T extends ApiObject> extends Getter<T> {
        /**
         * Applies the change and returns the updated object, or empty when there is no such object.
         *
         * @param change refuses a stale version, and may be applied again when another writer came first
         */
        Optional<T> update(Call call, String name, UnaryOperator<T> change);
    }

    /** Serves delete. A handler that is also a {@link Lister} serves deletecollection too. */
    interface Deleter<T extends ApiObject> extends Handler<T> {
        /** Deletes the object. Returns empty when there is no such object. */
        Optional<Deleted<T>> delete(Call call, String name, DeleteOptions options);
    }

    record Listing<T>(String resourceVersion, Stream<T> objects) {
        public <U> Listing<U> map(Function<T, U> convert) {
            return new Listing<>(resourceVersion, objects.map(convert));
        }
    }

    /** The result of a delete. If {@code isGone} is false, the object is waiting for its finalizers. */
    record Deleted<T>(T object, boolean isGone) {}
}

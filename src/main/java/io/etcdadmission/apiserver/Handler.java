package io.etcdadmission.apiserver;

import io.fabric8.kubernetes.api.model.DeleteOptions;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Serves a resource. It has the verbs of those interfaces here that it implements, and fails with {@link ApiError}. */
public interface Handler<T extends ApiObject> {
    interface Getter<T extends ApiObject> extends Handler<T> {
        Optional<T> get(Call call, String name);
    }

    interface Lister<T extends ApiObject> extends Handler<T> {
        /**
         * The call's objects in the order of their keys, which read {@code namespace/name}. The kit applies selectors
         * and the limit.
         *
         * @param after the key that the previous page ended with, or empty
         */
        Listing<T> list(Call call, String after);
    }

    /** It remembers recent versions, so its pages are also one snapshot. */
    interface Watcher<T extends ApiObject> extends Lister<T> {
        Listing<T> listAt(Call call, String after, long version);

        Changes<T> watch(Call call, long afterVersion);
    }

    interface Creator<T extends ApiObject> extends Handler<T> {
        /** The object fits its type, and has metadata with the call's namespace. */
        T create(Call call, T object);
    }

    /** Serves update and patch. */
    interface Updater<T extends ApiObject> extends Getter<T> {
        /**
         * Empty when there is no such object.
         *
         * @param change refuses a stale version, and may be applied again when another writer came first
         */
        Optional<T> update(Call call, String name, UnaryOperator<T> change);
    }

    /** With {@link Lister}, it also deletes collections. */
    interface Deleter<T extends ApiObject> extends Handler<T> {
        /** Empty when there is no such object. */
        Optional<Deleted<T>> delete(Call call, String name, DeleteOptions options);
    }

    record Listing<T>(String resourceVersion, Stream<T> objects) {
        public <U> Listing<U> map(Function<T, U> convert) {
            return new Listing<>(resourceVersion, objects.map(convert));
        }
    }

    /** An object that is not gone waits for its finalizers. */
    record Deleted<T>(T object, boolean isGone) {}
}

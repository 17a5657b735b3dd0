package io.etcdadmission.apiserver;

import java.util.Optional;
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

    interface Creator<T extends ApiObject> extends Handler<T> {
        /** The object fits its type, and has metadata with the call's namespace. */
        T create(Call call, T object);
    }

    record Listing<T>(String resourceVersion, Stream<T> objects) {}
}

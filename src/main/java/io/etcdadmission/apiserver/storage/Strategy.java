package io.etcdadmission.apiserver.storage;

import io.etcdadmission.apiserver.Call;

/**
 * What a stored resource adds to the rules that hold for all. It refuses with an {@code ApiError}, and may be asked more
 * than once for one call. Preparing comes before the kit sets the uid, the times and the generation; validating, after.
 */
public interface Strategy<T> {
    default T prepareForCreate(Call call, T object) {
        return object;
    }

    default void validateCreate(Call call, T object) {}

    default T prepareForUpdate(Call call, T object, T stored) {
        return object;
    }

    default void validateUpdate(Call call, T object, T stored) {}

    default void validateDelete(Call call, T stored) {}
}

package io.etcdadmission.apiserver.storage;

import io.etcdadmission.apiserver.Call;

/**
 * A stored resource's own rules, on top of those for all resources. A method refuses with an {@code ApiError}, and may
 * run more than once for one call. The prepare methods run before the kit sets the uid, the times and the generation,
 * and the validate methods run afterwards.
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

package io.etcdadmission.apiserver;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The changes to some objects after a given version. Each change is delivered once, and in order. */
public interface Changes<T> extends AutoCloseable {
    /** One change. {@code before} is null for a creation, and {@code after} is null for a deletion. */
    record Change<T>(
            long version, @Nullable T before, @Nullable T after) {}

    /**
     * Returns the next change, or empty if none came in time. An {@link ApiError} ends the stream; its code is 410 if
     * changes were missed.
     */
    Optional<Change<T>> next(Duration patience) throws InterruptedException;

    /** Waits as {@link #next} does, but leaves it to the caller when to spend the memory for the change's objects. */
    default Optional<Supplier<Change<T>>> nextLazily(Duration patience) throws InterruptedException {
        return next(patience).map(change -> () -> change);
    }

    /** Returns the version to resume from, which also advances when objects outside this watch change. */
    long reached();

    @Override
    void close();

    default <U> Changes<U> map(Function<T, U> convert) {
        Changes<T> source = this;
        return new Changes<>() {
            @Override
            public Optional<Change<U>> next(Duration patience) throws InterruptedException {
                return nextLazily(patience).map(Supplier::get);
            }

            @Override
            public Optional<Supplier<Change<U>>> nextLazily(Duration patience) throws InterruptedException {
                return source.nextLazily(patience).map(lazy -> () -> {
                    Change<T> change = lazy.get();
                    return new Change<>(change.version(), converted(change.before()), converted(change.after()));
                });
            }

            @Override
            public long reached() {
                return source.reached();
            }

            private @Nullable U converted(@Nullable T object) {
                return object == null ? null : convert.apply(object);
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }
}

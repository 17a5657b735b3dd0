package io.etcdadmission.apiserver;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What happens to some objects from a version on: each change once, and in order. */
public interface Changes<T> extends AutoCloseable {
    /** Nothing is before a creation, or after a deletion. */
    record Change<T>(
            long version, @Nullable T before, @Nullable T after) {}

    /** Empty when nothing happened in that time. An {@link ApiError} is the end, with 410 if changes were missed. */
    Optional<Change<T>> next(Duration patience) throws InterruptedException;

    /** The version to resume from. It also passes changes to other objects. */
    long reached();

    @Override
    void close();

    default <U> Changes<U> map(Function<T, U> convert) {
        Changes<T> source = this;
        return new Changes<>() {
            @Override
            public Optional<Change<U>> next(Duration patience) throws InterruptedException {
                return source.next(patience)
                        .map(change ->
                                new Change<>(change.version(), converted(change.before()), converted(change.after())));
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

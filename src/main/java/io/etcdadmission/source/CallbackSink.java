package io.etcdadmission.source;

import io.etcdadmission.report.Place;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A sink that does not count what is skipped. */
public record CallbackSink(
        Consumer<Manifest> clusters,
        Consumer<UnreadEtcd> unread,
        BiConsumer<Place, String> errors,
        BiConsumer<Place, String> strays)
        implements ManifestSink {
    public CallbackSink(Consumer<Manifest> clusters, BiConsumer<Place, String> errors) {
        this(clusters, etcd -> {}, errors, (place, message) -> {});
    }

    public CallbackSink withUnread(Consumer<UnreadEtcd> other) {
        return new CallbackSink(clusters, other, errors, strays);
    }

    /** Takes every file that cannot be parsed for an error, even one that shows no sign of etcd. */
    public CallbackSink strict() {
        return new CallbackSink(clusters, unread, errors, errors);
    }

    @Override
    public void stray(String file, int line, String message) {
        strays.accept(Manifests.placeOf(file, line), message);
    }

    @Override
    public void unread(UnreadEtcd etcd) {
        unread.accept(etcd);
    }

    public static CallbackSink ofErrors(BiConsumer<Place, String> errors) {
        return new CallbackSink(manifest -> {}, errors);
    }

    @Override
    public void cluster(Manifest manifest) {
        clusters.accept(manifest);
    }

    @Override
    public void unreadable(String file, int line, String message) {
        errors.accept(Manifests.placeOf(file, line), message);
    }
}

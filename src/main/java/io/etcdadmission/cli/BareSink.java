package io.etcdadmission.cli;

import io.etcdadmission.cli.manifest.Manifest;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cli.repository.Inputs;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A sink that does not count what is skipped. */
record BareSink(Consumer<Manifest> clusters, BiConsumer<Place, String> errors) implements ManifestSink {

    static BareSink ofErrors(BiConsumer<Place, String> errors) {
        return new BareSink(manifest -> {}, errors);
    }

    @Override
    public void cluster(Manifest manifest) {
        clusters.accept(manifest);
    }

    @Override
    public void skipped() {}

    @Override
    public void unreadable(String file, int line, String message) {
        errors.accept(Inputs.placeOf(file, line), message);
    }
}

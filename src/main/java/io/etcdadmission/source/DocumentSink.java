package io.etcdadmission.source;

import java.util.Optional;
import java.util.function.Consumer;

/** Takes every document, of a form or of none, and nothing else. */
public record DocumentSink(Consumer<Manifest> documents) implements ManifestSink {
    @Override
    public void cluster(Manifest manifest) {
        documents.accept(manifest);
    }

    @Override
    public void other(Manifest document, Optional<UnreadEtcd> etcd) {
        documents.accept(document);
    }

    @Override
    public void unreadable(String file, int line, String message) {}
}

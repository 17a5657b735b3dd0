package io.etcdadmission.source;

/** Adds to each manifest what it takes from other files. */
public interface Linker {
    Linker NONE = sink -> sink;

    /** Returns the sink for what is read from a file, which passes on the linked manifests. */
    ManifestSink around(ManifestSink sink);

    /** Learns that a file has been rewritten. */
    default void changed(String file, SourceText text) {}
}

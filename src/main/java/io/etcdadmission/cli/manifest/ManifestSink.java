package io.etcdadmission.cli.manifest;

/** Receives what files hold, in their order. */
public interface ManifestSink {
    void cluster(Manifest manifest);

    /** An object of another kind, or a document that is no Kubernetes object. */
    void skipped();

    /** The line is 0 when the whole file is at fault. */
    void unreadable(String file, int line, String message);
}

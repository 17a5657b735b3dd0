package io.etcdadmission.cli.manifest;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;

/** Receives the contents of manifest files, in the order in which they are read. */
public interface ManifestSink {
    void cluster(Manifest manifest);

    /** An object of another kind, or a document that is no Kubernetes object. */
    void skipped();

    /** An object of a form that is switched off. */
    @Internal
    default void skipped(Form form) {
        skipped();
    }

    /** Reports input that cannot be read. The line is 0 when the whole file is at fault. */
    void unreadable(String file, int line, String message);
}

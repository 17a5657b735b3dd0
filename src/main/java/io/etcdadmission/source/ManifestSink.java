package io.etcdadmission.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.policy.Form;

/** Receives the contents of manifest files, in the order in which they are read. */
public interface ManifestSink {
    void cluster(Manifest manifest);

    /** An object of another kind, or a document that is no Kubernetes object. */
    default void skipped() {}

    /** An object of a form that is switched off. */
    default void skipped(Form form) {
        skipped();
    }

    /** An object that describes no etcd, but that one may refer to. */
    default void other(JsonNode object) {
        skipped();
    }

    /** A file that cannot be parsed, and shows no sign of etcd. */
    default void stray(String file, int line, String message) {
        skipped();
    }

    /** Reports a mistake in a document that certainly describes an etcd. */
    default void invalid(String file, int line, String message) {
        unreadable(file, line, message);
    }

    default void unread(UnreadEtcd etcd) {
        unreadable(etcd.file(), etcd.line(), etcd.reason().toString());
    }

    /** Reports input that cannot be read. The line is 0 when the whole file is at fault. */
    void unreadable(String file, int line, String message);
}

package io.etcdadmission.source;

import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.policy.Form;
import java.util.Optional;

/** Receives the contents of manifest files, in the order in which they are read. */
public interface ManifestSink {
    void cluster(Manifest manifest);

    /** An object of another kind, or a document that is no Kubernetes object. */
    default void skipped() {}

    /** An object of a form that is switched off. */
    default void skipped(Form form) {
        skipped();
    }

    /** A document of no form, which an etcd may refer to. It may also run an etcd in a way that is not read. */
    default void other(Manifest document, Optional<UnreadEtcd> etcd) {
        etcd.ifPresentOrElse(this::unread, this::skipped);
    }

    /** A Helm release or chart, whose objects follow. */
    default void rendered(Manifest release) {
        skipped();
    }

    /** A Helm release or chart that could not be rendered, with its etcd if it seems to have one. */
    default void unrendered(Manifest release, UnseenSettings reason, Optional<UnreadEtcd> etcd) {
        other(release, etcd);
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

package io.etcdadmission.source;

import io.etcdadmission.policy.Form;
import java.util.Optional;

/** Passes everything on, for a sink that changes only some of it. */
public abstract class ForwardingSink implements ManifestSink {
    protected final ManifestSink next;

    protected ForwardingSink(ManifestSink next) {
        this.next = next;
    }

    @Override
    public void cluster(Manifest manifest) {
        next.cluster(manifest);
    }

    @Override
    public void skipped() {
        next.skipped();
    }

    @Override
    public void skipped(Form form) {
        next.skipped(form);
    }

    @Override
    public void other(Manifest document, Optional<UnreadEtcd> etcd) {
        next.other(document, etcd);
    }

    @Override
    public void stray(String file, int line, String message) {
        next.stray(file, line, message);
    }

    @Override
    public void invalid(String file, int line, String message) {
        next.invalid(file, line, message);
    }

    @Override
    public void unread(UnreadEtcd etcd) {
        next.unread(etcd);
    }

    @Override
    public void unreadable(String file, int line, String message) {
        next.unreadable(file, line, message);
    }
}

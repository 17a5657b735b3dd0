package io.etcdadmission.source.related;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.policy.Form;
import io.etcdadmission.source.ForwardingSink;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.UnreadEtcd;
import io.etcdadmission.source.helm.Helm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Reads what helm has made of a release, as if it stood in the release's file. */
final class ReleaseOutput extends ForwardingSink {
    private final Manifest release;
    private final Helm.Rendering rendering;
    private final List<Manifest> etcds = new ArrayList<>();
    private final List<Manifest> others = new ArrayList<>();

    ReleaseOutput(Manifest release, Helm.Rendering rendering, ManifestSink sink) {
        super(sink);
        this.release = release;
        this.rendering = rendering;
    }

    /** The linker takes an etcd, and the objects that were rendered with it. */
    void read(List<Form> forms, BiFunction<Manifest, List<Manifest>, Manifest> linker) {
        others.add(release);
        Manifests.visit(
                List.of(new ManifestFile(release.file(), "", Optional.of(rendering.output()), forms, false)),
                this,
                file -> file.stream(this));
        etcds.forEach(etcd -> next.cluster(linker.apply(etcd, others)));
    }

    @Override
    public void cluster(Manifest manifest) {
        // Without a cluster to look in, a chart makes up new passwords, and with them a new checksum.
        if (manifest.json().at("/spec/template/metadata/annotations") instanceof ObjectNode annotations) {
            annotations.properties().removeIf(annotation -> annotation.getKey().matches("(?i)checksum.*secret.*"));
        }
        etcds.add(installed(manifest)
                .attached(
                        rendering.substituted().stream()
                                .collect(toMap(Related.SUBSTITUTED::key, any -> BooleanNode.TRUE)),
                        Map.of()));
    }

    @Override
    public void other(Manifest document, Optional<UnreadEtcd> etcd) {
        others.add(installed(document));
        etcd.ifPresent(this::unread);
    }

    private Manifest installed(Manifest object) {
        if (!rendering.namespace().isEmpty()
                && object.text(Fields.NAMESPACE).isEmpty()
                && object.json().path("metadata") instanceof ObjectNode metadata) {
            metadata.put("namespace", rendering.namespace());
        }
        return object.tracedBy(rendering.places().apply(object), Manifest.RENDERED);
    }

    @Override
    public void unread(UnreadEtcd etcd) {
        next.unread(etcd.because(etcd.reason(), release.line(), false));
    }

    @Override
    public void invalid(String file, int line, String message) {
        unreadable(file, line, message);
    }

    @Override
    public void unreadable(String file, int line, String message) {
        next.unreadable(file, release.line(), "in the output of its chart, " + message);
    }
}

package io.etcdadmission.source.related;

import com.google.common.base.Suppliers;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.source.ForwardingSink;
import io.etcdadmission.source.Linker;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.UnreadEtcd;
import io.etcdadmission.source.helm.Helm;
import io.etcdadmission.source.helm.Neighbourhood;
import io.etcdadmission.source.helm.Unrendered;
import io.etcdadmission.source.repository.FileTree;
import io.etcdadmission.source.repository.Inputs;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Gives each etcd what it takes from the other inputs, and puts the objects of a Helm release in its place. */
public final class Linking implements Linker {
    /**
     * How releases are rendered.
     *
     * @param earlier the revision whose releases are installed already, or null if that is this one
     */
    public record Rendering(Helm helm, @Nullable Linking earlier) {}

    private final Inputs inputs;
    private final Optional<Rendering> rendering;
    private final ClusterReader reader;
    // Most runs never need it.
    private final Supplier<InputIndex> index;

    private final Set<String> releasesWithEtcd = new HashSet<>();
    private boolean isIndexed;

    public Linking(Inputs inputs, FileTree tree, ClusterReader reader, Optional<Rendering> rendering) {
        this.inputs = inputs;
        this.reader = reader;
        this.rendering = rendering;
        index = Suppliers.memoize(() -> {
            isIndexed = true;
            return new InputIndex(inputs, tree, reader);
        });
    }

    @Override
    public ManifestSink around(ManifestSink sink) {
        return new ForwardingSink(sink) {
            @Override
            public void cluster(Manifest manifest) {
                if (!manifest.form().kind().isInClusters() && index.get().isClaimed(manifest.file())) {
                    next.skipped();
                } else {
                    next.cluster(linked(inputs.traced(manifest), List.of()));
                }
            }

            @Override
            public void unread(UnreadEtcd etcd) {
                if (etcd.line() == 0 && index.get().isClaimed(etcd.file())) {
                    next.skipped();
                } else {
                    next.unread(etcd);
                }
            }

            @Override
            public void invalid(String file, int line, String message) {
                // Whoever reads a file of variables has a syntax of its own.
                if (index.get().isClaimed(file) && !FilenameUtils.isExtension(file, "yaml", "yml", "json")) {
                    next.skipped();
                } else {
                    next.invalid(file, line, message);
                }
            }

            @Override
            public void other(Manifest document, Optional<UnreadEtcd> etcd) {
                Manifest traced = inputs.traced(document);
                Optional<Neighbourhood> around = rendering
                        .filter(any -> Helm.mayRender(traced) && formsOf(traced).contains(WorkloadForm.POD))
                        .flatMap(any -> index.get().neighbourhoodOf(traced));
                around.ifPresentOrElse(found -> render(traced, etcd, found, next), () -> next.other(traced, etcd));
            }
        };
    }

    private Manifest linked(Manifest manifest, List<Manifest> own) {
        Manifest gathered = InputIndex.gathered(manifest, index, own);
        return manifest.form().describesMembers() && own.isEmpty() && new MemberIndex(reader).isMember(gathered)
                ? gathered.attached(index.get().members.othersOf(gathered), Map.of())
                : gathered;
    }

    private void render(Manifest release, Optional<UnreadEtcd> etcd, Neighbourhood around, ManifestSink sink) {
        Rendering how = rendering.orElseThrow();
        if (Helm.isChart(release) && index.get().isUsedByARelease(around.folder())) {
            sink.skipped();
            return;
        }
        List<Helm.Rendering> outputs;
        try {
            outputs = how.helm.render(
                    release,
                    around,
                    how.earlier == null || how.earlier.index.get().hasRelease(release));
        } catch (Unrendered failure) {
            Optional<UnreadEtcd> ofChart = Helm.localChartsOf(release, around).stream()
                    .flatMap(chart -> inputs.etcdOfChart(chart).stream())
                    .findFirst();
            // An etcd that is unread blocks only if it has changed, and a change of its chart counts.
            Optional<UnreadEtcd> asBefore = Optional.of(
                            UnreadEtcd.of(release.file(), release.line(), release.json(), failure.reason()))
                    .filter(any ->
                            how.earlier != null && how.earlier.releasesWithEtcd.contains(InputIndex.nameOf(release)));
            Optional<UnreadEtcd> unread = Helm.isChart(release) || ofChart.isEmpty()
                    ? etcd.or(() -> ofChart).or(() -> asBefore)
                    : ofChart.map(chart -> UnreadEtcd.of(
                            release.file(),
                            release.line(),
                            release.json().deepCopy().put("chart", chart.digest()),
                            failure.reason()));
            sink.unrendered(
                    release,
                    failure.reason(),
                    unread.map(found -> found.because(failure.reason(), found.line(), failure.isOutOfReach())));
            return;
        }
        if (outputs.isEmpty()) {
            sink.other(release, etcd);
            return;
        }
        sink.rendered(release);
        outputs.forEach(output -> new ReleaseOutput(release, output, sink).read(formsOf(release), (found, own) -> {
            if (!Helm.isChart(release)) {
                releasesWithEtcd.add(InputIndex.nameOf(release));
            }
            return linked(found, own);
        }));
    }

    private List<Form> formsOf(Manifest document) {
        return inputs.unlinked(document.file()).orElseThrow().forms();
    }

    @Override
    public void changed(String file, SourceText text) {
        if (isIndexed) {
            index.get().changed(file, text);
        }
    }
}

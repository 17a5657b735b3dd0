package io.etcdadmission.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.policy.Form;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.Remark;
import io.etcdadmission.report.Report;
import io.etcdadmission.source.CallbackSink;
import io.etcdadmission.source.Listing;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.UnreadEtcd;
import io.etcdadmission.source.helm.Helm;
import io.etcdadmission.source.related.Linking;
import io.etcdadmission.source.repository.Baseline;
import io.etcdadmission.source.repository.Baseline.Selection;
import io.etcdadmission.source.repository.FileTree;
import io.etcdadmission.source.repository.Inputs;
import io.etcdadmission.source.repository.Kustomize;
import io.etcdadmission.source.repository.Workspace;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the files of a check, and those that came before them. */
final class CheckedFiles {

    final Inputs now;
    final Inputs before;
    final boolean areOfGit;

    /** Takes what cannot be read of the old files. */
    final BiConsumer<Place, String> oldErrors;

    /** The files that are there now, but have not been read whole. */
    final Set<String> broken = new HashSet<>();

    /** The etcds of the old files that no form reads. */
    final List<UnreadEtcd> unreadBefore = new ArrayList<>();

    private final @Nullable Baseline baseline;
    private final List<Form> forms;
    private final Kustomize onDisk;
    private final ClusterReader reader;
    private final Optional<Helm> helm;
    private @Nullable Linking earlier;

    CheckedFiles(CheckRun run, Workspace workspace) throws IOException {
        CheckRun.Input input = run.input();
        Report report = run.report();
        forms = run.policy().settings().forms();
        onDisk = new Kustomize(workspace);
        reader = run.reader();
        helm = Optional.of(workspace).filter(any -> input.renders()).map(Helm::new);
        Set<String> failed = new HashSet<>();
        BiConsumer<String, String> unjudged = (file, message) -> {
            if (failed.add(file)) {
                report.fail(new Place(file, 0, true), message);
            }
        };
        Optional<Baseline.Since> since = input.since();
        baseline = since.isPresent()
                ? new Baseline(since.get(), input.paths(), input.excludes(), workspace, unjudged)
                : null;
        areOfGit = baseline != null;
        // Nobody can correct an earlier commit, and an error there would block the very change that mends it.
        oldErrors = baseline == null
                ? report::fail
                : (place, message) -> report.add(Remark.onTheRun(
                        Remark.Level.NOTE,
                        new Place(place.file(), 0, true),
                        "its earlier version is left out, as that could not be read: " + UserText.oneLine(message)));
        before = baseline == null
                ? select(new Selection(Listing.Root.of(input.oldPaths()), input.excludes()), onDisk, oldErrors)
                : select(baseline.before(), baseline.kustomize(unjudged), oldErrors);
        now = select(
                baseline == null ? new Selection(Listing.Root.of(input.paths()), input.excludes()) : baseline.now(),
                onDisk,
                (place, message) -> {
                    broken.add(place.file());
                    report.fail(place, message);
                });
        now.notes().forEach(report::add);
        IntStream.range(0, now.skippedFiles()).forEach(file -> report.skip());
    }

    private Inputs select(Selection selection, Kustomize kustomize, BiConsumer<Place, String> errors) {
        ManifestSink sink = CallbackSink.ofErrors(errors);
        Inputs inputs = new Inputs(
                Listing.of(selection.roots(), forms, selection.isLeftOut(), sink),
                Optional.of(kustomize).filter(any -> helm.isPresent()),
                sink);
        Linking linking = new Linking(
                inputs,
                new FileTree(kustomize.revision()),
                reader,
                helm.map(program -> new Linking.Rendering(program, earlier)));
        inputs.linkBy(linking);
        // The files before the change are the first to be selected.
        earlier = requireNonNullElse(earlier, linking);
        return inputs;
    }

    /** Fails for an old file that holds an etcd, but is really one of today's. */
    void requireCommitted(String oldFile) {
        if (baseline != null) {
            before.pathOf(oldFile).ifPresent(path -> baseline.requireCommitted(oldFile, path));
        }
    }

    /** Whether the repository has more than the paths of the check. */
    boolean arePartOfRepository() {
        return baseline != null && !baseline.coversRepository();
    }

    /** The changed files in the rest of the repository, as they were. Their faults are no matter for this check. */
    Inputs elsewhereBefore() throws IOException {
        Baseline known = requireNonNull(baseline);
        return select(known.elsewhereBefore(), known.kustomize((file, message) -> {}), (place, message) -> {});
    }

    Inputs elsewhereNow(BiConsumer<Place, String> errors) throws IOException {
        return select(requireNonNull(baseline).elsewhereNow(), onDisk, errors);
    }
}

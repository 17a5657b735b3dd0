package io.etcdadmission.check;

import static java.util.Objects.requireNonNull;

import io.etcdadmission.audit.LiveReferences;
import io.etcdadmission.audit.LiveStates;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.repair.RepairLoop;
import io.etcdadmission.report.Report;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.UnreadPolicy;
import io.etcdadmission.source.repository.Baseline;
import io.etcdadmission.source.repository.Workspace;
import io.etcdadmission.source.rewrite.ManifestEdit;
import io.etcdadmission.source.rewrite.Rewrites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of check, which puts its findings into the report. */
public record CheckRun(
        Policy policy,

        ClusterReader reader,
        String defaultNamespace,
        Input input,
        FixMode fixing,
        UnreadPolicy unread,
        Rewrites rewrites,
        Report report) {
    /**
     * What a check reads.
     *
     * @param excludes takes one of the paths, and a path below it
     * @param renders whether kustomize's overlays and Helm's charts are built
     * @param lists whether the report says what was read of each etcd
     */
    public record Input(
            List<String> paths,
            BiPredicate<Path, Path> excludes,
            Optional<Baseline.Since> since,
            List<String> oldPaths,
            boolean renders,
            boolean lists) {}

    /** What to tell the user beside the report. */
    public record Hints(Optional<String> onSkipped, Optional<String> onFixes) {}

    /**
     * Checks the files. Fails with an {@code ApiFailure} or a {@code RepositoryFailure} if the run cannot go on.
     *
     * @param cluster where the old objects are, or null if the input has them
     */
    public Hints run(@Nullable LiveStates cluster) throws IOException {

        FixOffers offers = new FixOffers(fixing, rewrites.overlays());
        try (Workspace workspace = new Workspace();
                LiveReferences lookups = cluster == null ? null : new LiveReferences(cluster.api())) {
            CheckedFiles files = new CheckedFiles(this, workspace);
            OldObjects olds = cluster == null
                    ? new OldManifests(this, files)
                    : new LiveObjects(cluster, requireNonNull(lookups), this);
            rewrites.overlays().searchAmong(files.now);
            UnreadCheck unreadCheck = new UnreadCheck(this, files);
            ManifestCheck check = new ManifestCheck(this, files, olds, offers, unreadCheck);
            try (check) {
                if (fixing.areWanted()) {
                    files.now.visit(check, file -> fix(file, check));
                    rewrites.finish();
                } else {
                    files.now.read(check);
                }
                files.now.unreadCharts().forEach(check::unread);
                olds.changedIndirectly().forEach(check::cluster);
                if (olds instanceof OldManifests earlier) {
                    earlier.removed().forEach(check::removal);
                }
            }
            olds.finish();
            unreadCheck.reportRemoved();
            return new Hints(check.hintOnSkipped(), offers.summary());
        }
    }

    /** Makes the file's fixes, and then checks it as it stands. */
    private void fix(ManifestFile file, ManifestCheck check) throws IOException {
        Consumer<ManifestEdit> reviser = edited -> check.repairsOf(edited)
                .ifPresent(repairs -> new RepairLoop(
                                repairs, fixing.worst(), finding -> true, repair -> rewrites.apply(repair, edited))
                        .run());
        file.read(rewrites.rewrite(file, reviser, check).text(), check);
    }
}

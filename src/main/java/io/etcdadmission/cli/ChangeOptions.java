package io.etcdadmission.cli;

import io.etcdadmission.check.CheckRun;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.repository.Baseline;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that tell check what a change starts from, and how to get from files to objects. */
final class ChangeOptions {

    @Option(
            names = "--since",
            paramLabel = "GIT_REF",
            description =
                    "Check the change since your branch left this ref, such as origin/main: edits as updates, and removals as deletes. The default PATH is then the current folder.")
    private @Nullable String since;

    @Option(
            names = "--no-merge-base",
            description =
                    "With --since, compare with the ref itself, and not with the commit at which your branch left it. This suits a push.")
    private boolean skipsMergeBase;

    @Option(
            names = "--skip-untracked",
            description = "With --since, leave out the files that have not been added to Git.")
    private boolean skipsUntracked;

    @Option(
            names = "--old",
            paramLabel = "PATH",
            description =
                    "A file or folder with the objects before the change. An object with the same name there is checked as an update. Can be repeated.")
    private List<String> oldPaths = List.of();

    @Option(names = "--live", description = "Read the objects before the change from your cluster.")
    private boolean isLive;

    @Option(
            names = "--render",
            description =
                    "Build each kustomize overlay with your kustomize or kubectl, and each HelmRelease, Argo CD Application and chart with your helm. Check the results in place of their files.")
    private boolean renders;

    CheckRun.Input of(InputOptions input, boolean lists) {
        Optional<Baseline.Since> ref =
                Optional.ofNullable(since).map(name -> new Baseline.Since(name, !skipsMergeBase, skipsUntracked));
        return new CheckRun.Input(input.paths(), input::excludes, ref, oldPaths, renders, lists);
    }

    List<String> oldPaths() {
        return oldPaths;
    }

    boolean isLive() {
        return isLive;
    }

    boolean renders() {
        return renders;
    }

    boolean needRepository() {
        return since != null || renders;
    }

    /** Refuses flags that cannot work together, or with these paths. */
    void requireSound(List<String> paths) {
        List<String> given = Stream.of(
                        since == null ? "" : "--since", oldPaths.isEmpty() ? "" : "--old", isLive ? "--live" : "")
                .filter(flag -> !flag.isEmpty())
                .toList();
        if (given.size() > 1) {
            throw new BadUsage(given.get(0) + " and " + given.get(1) + " both give the old objects; keep one");
        }
        if (since == null && (skipsMergeBase || skipsUntracked)) {
            throw new BadUsage((skipsMergeBase ? "--no-merge-base" : "--skip-untracked")
                    + " is for --since; add that, or leave it out");
        }
        if (since != null && (since.isBlank() || since.startsWith("-"))) {
            throw new BadUsage("--since needs a branch, tag or commit; write one such as origin/main");
        }
        if (needRepository() && paths.contains(Manifests.STANDARD_INPUT)) {
            throw new BadUsage(
                    (renders ? "--render" : "--since") + " works on files, not on standard input; name a folder");
        }
    }
}

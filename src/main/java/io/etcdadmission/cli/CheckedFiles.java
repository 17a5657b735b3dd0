package io.etcdadmission.cli;

import io.etcdadmission.cli.manifest.Listing;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cli.report.Remark;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.repository.Baseline;
import io.etcdadmission.cli.repository.Inputs;
import io.etcdadmission.cli.repository.Workspace;
import io.etcdadmission.forms.Form;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Finds the files of a check, and those that came before them. */
final class CheckedFiles {

    final Inputs now;
    final Inputs before;
    final boolean areOfGit;

    /** Takes what cannot be read of the old files. */
    final BiConsumer<Place, String> oldErrors;

    /** The files that are there now, but have not been read whole. */
    final Set<String> broken = new HashSet<>();

    CheckedFiles(InputOptions input, ChangeOptions change, List<Form> forms, Workspace workspace, Report report)
            throws IOException {
        Baseline baseline =
                change.since().isPresent() ? new Baseline(change.since().get(), input.paths(), workspace) : null;
        areOfGit = baseline != null;
        // Nobody can correct an earlier commit, and an error there would block the very change that mends it.
        oldErrors = baseline == null
                ? report::fail
                : (place, message) -> report.add(Remark.onTheRun(
                        Remark.Level.NOTE,
                        new Place(place.file(), 0, true),
                        "its earlier version is left out, as that could not be read: " + UserText.oneLine(message)));
        BiPredicate<Path, Path> isLeftOut = (argument, below) ->
                input.excludes(argument, below) || (baseline != null && baseline.ignores(argument, below));
        BiFunction<List<Listing.Root>, ManifestSink, Inputs> select = (roots, errors) -> new Inputs(
                Listing.of(roots, forms, isLeftOut, errors),
                Optional.of(workspace).filter(any -> change.renders()),
                errors);
        before = select.apply(
                baseline == null ? Listing.Root.of(change.oldPaths()) : baseline.before(),
                BareSink.ofErrors(oldErrors));
        now = select.apply(
                baseline == null ? Listing.Root.of(input.paths()) : baseline.now(),
                BareSink.ofErrors((place, message) -> {
                    broken.add(place.file());
                    report.fail(place, message);
                }));
        now.notes().forEach(report::add);
        IntStream.range(0, now.skippedFiles()).forEach(file -> report.skip());
    }
}

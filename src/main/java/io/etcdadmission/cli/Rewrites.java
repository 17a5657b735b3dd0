package io.etcdadmission.cli;

import io.etcdadmission.cli.manifest.ManifestFile;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.manifest.Manifests;
import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Stderr;
import io.etcdadmission.cli.repository.Inputs;
import io.etcdadmission.cli.repository.OverlayPatches;
import io.etcdadmission.cli.rewrite.FileRewriter;
import io.etcdadmission.cli.rewrite.ManifestEdit;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Repair;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine;

/** Rewrites files for a command, and tells the user on standard error what has changed. */
final class Rewrites {
    private final FileRewriter rewriter;
    private final boolean showsDiff;
    private final OverlayPatches overlays;
    private final PrintWriter out;
    private final PrintWriter err;
    private final List<String> pending = new ArrayList<>();
    private int changes;
    private int files;

    Rewrites(CommandLine commandLine, boolean showsDiff, OverlayPatches overlays) {
        this.overlays = overlays;
        this.showsDiff = showsDiff;
        out = commandLine.getOut();
        err = commandLine.getErr();
        rewriter = new FileRewriter(Optional.of(out).filter(any -> showsDiff));
    }

    /** Where the report goes, since a diff and the text of standard input need standard output for themselves. */
    PrintWriter reportFor(List<String> inputs) {
        return showsDiff || inputs.contains(Manifests.STANDARD_INPUT) ? err : out;
    }

    /** The outcome's failure has gone to the sink already. */
    FileRewriter.Outcome rewrite(ManifestFile file, Consumer<ManifestEdit> reviser, ManifestSink sink)
            throws IOException {
        pending.clear();
        FileRewriter.Outcome outcome = rewriter.rewrite(file, reviser);
        outcome.failure().ifPresent(failure -> sink.unreadable(file.name(), 0, failure));
        if (outcome.failure().isEmpty() && !pending.isEmpty()) {
            out.flush();
            pending.forEach(line -> Stderr.print(err, line));
            changes += pending.size();
            files++;
        }
        return outcome;
    }

    /** Why the patch cannot be made after those that the edit has, in words that follow "as". */
    Optional<String> obstacleTo(Patch patch, ManifestEdit edited) {
        return edited.obstacleTo(patch).or(() -> overlays.obstacleTo(edited.manifest(), patch));
    }

    /** Makes a repair in the edit if its text allows that, and answers whether it has. */
    boolean apply(Repair repair, ManifestEdit edited) {
        return apply(
                repair.patch(),
                repair.finding().field(),
                repair.finding().denying().message()
                        + repair.effect()
                                .map("; on a running cluster, this "::concat)
                                .orElse(""),
                edited);
    }

    boolean apply(Patch patch, FieldPath field, String description, ManifestEdit edited) {
        Place place = Inputs.placeOf(edited.manifest().file(), edited.lineOf(field));
        return overlays.obstacleTo(edited.manifest(), patch).isEmpty()
                && edited.apply(patch)
                && pending.add(place + (showsDiff ? ": would change " : ": changed ") + field + ": " + description);
    }

    /** The report does not notice a diff that could not be written, as it goes to another stream. */
    int exitCode(int ofReport) {
        if (showsDiff && out.checkError()) {
            Stderr.print(err, "the output could not be written");
            return Report.FAILED;
        }
        return ofReport;
    }

    void finish() {
        out.flush();
        Stderr.print(
                err,
                (showsDiff ? "would make " : "made ")
                        + changes
                        + (changes == 1 ? " change" : " changes")
                        + (files == 0 ? "" : " in " + files + (files == 1 ? " file" : " files")));
    }
}

package io.etcdadmission.source.rewrite;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Repair;
import io.etcdadmission.report.Console;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.RunOutput;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.repository.OverlayPatches;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Rewrites files for a command, and tells the user on standard error what has changed. */
public final class Rewrites {
    private final FileRewriter rewriter;
    private final boolean showsDiff;
    private final OverlayPatches overlays;
    private final Console console;
    private final List<String> pending = new ArrayList<>();
    private int changes;
    private int files;

    /** With {@code areWanted} false, it only serves to tell whether a patch could be made. */
    public Rewrites(Console console, boolean areWanted, boolean showsDiff) {
        this.console = console;
        this.showsDiff = showsDiff;
        overlays = new OverlayPatches(areWanted);
        rewriter = new FileRewriter(Optional.of(console.out()).filter(any -> showsDiff));
    }

    public OverlayPatches overlays() {
        return overlays;
    }

    /** Where the report goes, since a diff and the text of standard input need standard output for themselves. */
    public Console consoleFor(List<String> inputs) {
        return showsDiff || inputs.contains(Manifests.STANDARD_INPUT) ? console.withoutStandardOutput() : console;
    }

    /** The outcome's failure has gone to the sink already. */
    public FileRewriter.Outcome rewrite(ManifestFile file, Consumer<ManifestEdit> reviser, ManifestSink sink)
            throws IOException {
        pending.clear();
        FileRewriter.Outcome outcome = rewriter.rewrite(file, reviser);
        outcome.failure().ifPresent(failure -> sink.unreadable(file.name(), 0, failure));
        if (outcome.failure().isEmpty() && !pending.isEmpty()) {
            pending.forEach(console::tell);
            changes += pending.size();
            files++;
        }
        return outcome;
    }

    /** Why the patch cannot be made after those that the edit has, in words that follow "as". */
    public Optional<String> obstacleTo(Patch patch, ManifestEdit edited) {
        return edited.obstacleTo(patch).or(() -> overlays.obstacleTo(edited.manifest(), patch));
    }

    /** Makes a repair in the edit if its text allows that, and answers whether it has. */
    public boolean apply(Repair repair, ManifestEdit edited) {
        return apply(
                repair.patch(),
                repair.finding().field(),
                repair.finding().denying().message()
                        + repair.effect()
                                .map("; on a running cluster, this "::concat)
                                .orElse(""),
                edited);
    }

    public boolean apply(Patch patch, FieldPath field, String description, ManifestEdit edited) {
        Place place = edited.placeOf(field);
        return overlays.obstacleTo(edited.manifest(), patch).isEmpty()
                && edited.apply(patch)
                && pending.add(place + (showsDiff ? ": would change " : ": changed ") + field + ": " + description);
    }

    /** The report does not notice a diff that could not be written, as it goes to another stream. */
    public int exitCode(int ofReport) {
        if (showsDiff && console.out().checkError()) {
            console.tell("the output could not be written");
            return RunOutput.FAILED;
        }
        return ofReport;
    }

    public void finish() {
        console.tell((showsDiff ? "would make " : "made ")
                + changes
                + (changes == 1 ? " change" : " changes")
                + (files == 0 ? "" : " in " + files + (files == 1 ? " file" : " files")));
    }
}

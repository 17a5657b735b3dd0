package io.etcdadmission.source.rewrite;

import io.etcdadmission.source.CallbackSink;
import io.etcdadmission.source.Linker;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;

/**
 * Revises the manifests of a file, and writes the result back or prints its difference.
 *
 * @param diff where to print the difference, or empty to write the files. The text of standard input goes to standard
 *     output.
 */
public record FileRewriter(Optional<PrintWriter> diff) {

    /**
     * What came of one file.
     *
     * @param text what the file holds now
     * @param failure why the edits were not made, or empty
     */
    public record Outcome(SourceText original, SourceText text, Optional<String> failure) {}

    /** Hands each manifest to the reviser. It reports nothing about the file, so read the outcome's text for that. */
    Outcome rewrite(ManifestFile file, Consumer<ManifestEdit> reviser) throws IOException {
        SourceText source = file.load();
        Map<String, Revision> revisions = new LinkedHashMap<>();
        file.read(
                source,
                new CallbackSink(
                        manifest -> {
                            ManifestEdit edited = new ManifestEdit(manifest);
                            reviser.accept(edited);
                            edited.parts()
                                    .forEach(part -> revisions
                                            .computeIfAbsent(
                                                    part.document().file(),
                                                    name -> name.equals(file.name())
                                                            ? new Revision(file, source)
                                                            : revisionOf(name, file))
                                            .add(part));
                        },
                        (place, message) -> {}));
        Outcome outcome = new Outcome(source, source, Optional.empty());
        try {
            // A release and the settings that go with it may be in two files, so none is written before all are sound.
            Map<Revision, SourceText> results = new LinkedHashMap<>();
            for (Revision revision : revisions.values()) {
                if (diff.isEmpty() && revision.file.path().isPresent()) {
                    AtomicFile.requireWritable(revision.file.path().get());
                }
                results.put(revision, revision.verified());
            }
            for (Map.Entry<Revision, SourceText> result : results.entrySet()) {
                boolean isWritten = deliver(result.getKey(), result.getValue(), file.linker());
                outcome = isWritten && result.getKey().file.equals(file)
                        ? new Outcome(source, result.getValue(), Optional.empty())
                        : outcome;
            }
        } catch (Unwritable e) {
            outcome = new Outcome(
                    source,
                    source,
                    Optional.of((Set.of(file.name()).containsAll(revisions.keySet())
                                    ? "the file is left as it is, because "
                                    : "the changes to " + UserText.oneLine(String.join(" and ", revisions.keySet()))
                                            + " are not all made, because for one of them ")
                            + e.getMessage()));
        }
        if (file.path().isEmpty() && diff.isEmpty()) {
            // As bytes, since the text need not be UTF-8.
            System.out.writeBytes(outcome.text.bytes());
            return System.out.checkError()
                    ? new Outcome(source, outcome.text, Optional.of("the output could not be written"))
                    : outcome;
        }
        return outcome;
    }

    private static Revision revisionOf(String name, ManifestFile user) {
        ManifestFile other = new ManifestFile(name, "", Optional.of(Path.of(name)), user.forms(), false);
        return new Revision(other, Uncheck.get(other::load));
    }

    /** Returns whether the file holds the revised text afterwards. */
    private boolean deliver(Revision revision, SourceText revised, Linker linker) throws Unwritable {
        if (diff.isPresent()) {
            UnifiedDiff.print(revision.file.name(), revision.source, revision.edits, diff.get());
            return false;
        }
        if (revision.file.path().isPresent()) {
            AtomicFile.replace(revision.file.path().get(), revision.source.bytes(), revised.bytes());
        }
        linker.changed(revision.file.name(), revised);
        return true;
    }
}

package io.etcdadmission.source.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.source.CallbackSink;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.TextEdit;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Revises the manifests of a file, and writes the result back or prints its difference.
 *
 * @param diff where to print the difference, or empty to write the files. The text of standard input goes to standard
 *     output.
 */
public record FileRewriter(Optional<PrintWriter> diff) {
    private static final Pattern SOPS_CHECKSUM = Pattern.compile("mac\"?[:=] *\"?ENC\\[AES256_GCM,");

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
        List<TextEdit> edits = new ArrayList<>();
        Map<Integer, JsonNode> expected = new HashMap<>();
        int count = forEach(file, source, (index, manifest) -> {
            ManifestEdit edited = new ManifestEdit(manifest);
            reviser.accept(edited);
            if (!edited.isEmpty()) {
                edits.addAll(edited.edits(source));
                expected.put(index, edited.result());
            }
        });
        Outcome outcome = new Outcome(source, source, Optional.empty());
        try {
            if (!edits.isEmpty()) {
                edits.sort(Comparator.comparingInt(TextEdit::start));
                outcome = new Outcome(
                        source,
                        deliver(file, source, edits, verified(file, source, edits, expected, count)),
                        Optional.empty());
            }
        } catch (Unwritable e) {
            outcome = new Outcome(source, source, Optional.of("the file is left as it is, because " + e.getMessage()));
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

    /** Returns what the file holds afterwards. */
    private SourceText deliver(ManifestFile file, SourceText source, List<TextEdit> edits, SourceText revised)
            throws Unwritable {
        if (diff.isPresent()) {
            UnifiedDiff.print(file.name(), source, edits, diff.get());
            return source;
        }
        if (file.path().isPresent()) {
            AtomicFile.replace(file.path().get(), source.bytes(), revised.bytes());
        }
        return revised;
    }

    /** Makes the edits, and reads the result again to see that it holds exactly the patched objects. */
    private static SourceText verified(
            ManifestFile file, SourceText source, List<TextEdit> edits, Map<Integer, JsonNode> expected, int count)
            throws IOException, Unwritable {
        // The items of a List are read before the metadata that follows them.
        if (SOPS_CHECKSUM.matcher(source.text()).find()) {
            throw new Unwritable(
                    "an edit would break the checksum that SOPS keeps of it; make the changes with sops edit");
        }
        if (IntStream.range(1, edits.size())
                .allMatch(i -> edits.get(i - 1).end() <= edits.get(i).start())) {
            SourceText revised = source.with(edits);
            if (forEach(file, revised, (index, manifest) -> expected.remove(index, manifest.json())) == count
                    && expected.isEmpty()) {
                return revised;
            }
        }
        throw new Unwritable("its text would not read back as intended; make the changes by hand");
    }

    /** Returns how many manifests there are. */
    private static int forEach(ManifestFile file, SourceText text, BiConsumer<Integer, Manifest> reader)
            throws IOException {
        AtomicInteger count = new AtomicInteger();
        Consumer<Manifest> counting = manifest -> reader.accept(count.getAndIncrement(), manifest);
        file.read(text, new CallbackSink(counting, (place, message) -> {}));
        return count.get();
    }
}

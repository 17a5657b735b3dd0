package io.etcdadmission.source.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.source.DocumentSink;
import io.etcdadmission.source.Linker;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.TextEdit;
import io.etcdadmission.yaml.Notation;
import java.io.IOException;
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
import java.util.stream.Stream;

/** The edits of one file, and what its documents should be after them. */
final class Revision {
    private static final Pattern SOPS_CHECKSUM = Pattern.compile("mac\"?[:=] *\"?ENC\\[AES256_GCM,");

    final ManifestFile file;
    final SourceText source;
    final List<TextEdit> edits = new ArrayList<>();
    /** By where each document starts. */
    private final Map<Integer, JsonNode> expected = new HashMap<>();

    private Notation notation = Notation.YAML;

    Revision(ManifestFile file, SourceText source) {
        this.file = file;
        this.source = source;
    }

    void add(ManifestEdit.Part part) {
        edits.addAll(part.edits(source));

        notation = part.document().notation();
        expected.put(part.document().tree().span().start(), part.result());
    }

    /** Makes the edits, and reads the result again to see that it holds exactly the patched documents. */
    SourceText verified() throws IOException, Unwritable {
        edits.sort(Comparator.comparingInt(TextEdit::start));
        // The items of a List are read before the metadata that follows them.
        if (SOPS_CHECKSUM.matcher(source.text()).find()) {
            throw new Unwritable(
                    "an edit would break the checksum that SOPS keeps of it; make the changes with sops edit");
        }
        if (IntStream.range(1, edits.size())
                .allMatch(i -> edits.get(i - 1).end() <= edits.get(i).start())) {
            SourceText revised = source.with(edits);
            Map<Integer, JsonNode> byIndex = new HashMap<>();
            int count = forEach(
                    source,
                    (index, document) -> Optional.ofNullable(
                                    expected.get(document.tree().span().start()))
                            .ifPresent(json -> byIndex.put(index, json)));
            if (byIndex.size() == expected.size()
                    && forEach(revised, (index, document) -> byIndex.remove(index, document.json())) == count
                    && byIndex.isEmpty()) {
                return revised;
            }
        }
        throw new Unwritable("its text would not read back as intended; make the changes by hand");
    }

    /** Returns how many documents there are. */
    private int forEach(SourceText text, BiConsumer<Integer, Manifest> reader) throws IOException {
        AtomicInteger count = new AtomicInteger();
        Consumer<Manifest> counting = document -> reader.accept(count.getAndIncrement(), document);
        switch (notation) {
            case TEXT -> counting.accept(Manifest.ofText(file.name(), text.text()));
            case VARIABLES ->
                Stream.of(Manifest.ofVariables(file.name(), text.text()))
                        .filter(variables -> !variables.json().isEmpty())
                        .forEach(counting);
            case YAML, JSON -> file.linkedBy(Linker.NONE).read(text, new DocumentSink(counting));
        }
        return count.get();
    }
}

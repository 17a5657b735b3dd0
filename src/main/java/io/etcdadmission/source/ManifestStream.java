package io.etcdadmission.source;

import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.configfile.VariableFileForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.text.SavedText;
import io.etcdadmission.yaml.Documents;
import io.etcdadmission.yaml.Limits;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Notation;
import io.etcdadmission.yaml.TreeBuilder;
import io.etcdadmission.yaml.Unreadable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.BoundedReader;

/** Reads one file's bytes into a sink. */
public final class ManifestStream {
    public static final int MOST_PLAIN_CHARACTERS = 1 << 20;
    private static final int LOOKAHEAD = 64 * 1024;

    private ManifestStream() {}

    static void read(String file, InputStream bytes, List<Form> forms, ManifestSink sink) throws IOException {
        BufferedReader text = SavedText.decoded(bounded(bytes));
        if (readIfPlain(file, text, forms, sink)) {
            return;
        }
        List<Form> dedicated = Forms.dedicated(forms);
        // With a shared form, the input may be a whole repository and not only manifests.
        boolean takesAnyYaml = dedicated.size() < forms.size();
        Documents documents = Documents.in(text);
        ObjectSorter sorter = new ObjectSorter(file, documents, forms, sink);
        TreeBuilder builder = TreeBuilder.likeKubectl(
                documents,
                kind -> dedicated.stream().anyMatch(form -> form.kind().name().equals(kind)),
                sorter::takeItem);
        while (true) {
            try {
                while (documents.advance()) {
                    Located root = builder.document();
                    if (takesAnyYaml
                            && root.json().isValueNode()
                            && !root.json().isNull()
                            && !UnparsedFile.isEncrypted(root.json().asText())
                            && !documents.mayMentionEtcd()) {
                        sink.skipped();
                    } else {
                        sorter.document(root);
                    }
                }
                return;
            } catch (Unreadable e) {
                if (e.endsFile()) {
                    throw e;
                }
                if (takesAnyYaml && e.isValidYaml() && !documents.mayMentionEtcd()) {
                    sink.skipped();
                } else {
                    sorter.refuse(e.line(), String.valueOf(e.getMessage()));
                }
            }
        }
    }

    /** Returns a file's documents of any kind, as far as they can be read. Whoever needs them whole reports the rest. */
    public static List<Located> documentsOf(Path file) {
        if (!Files.isRegularFile(file)) {
            return List.of();
        }
        List<Located> read = new ArrayList<>();
        try (InputStream bytes = Files.newInputStream(file)) {
            Documents documents = Documents.in(SavedText.decoded(bounded(bytes)));
            TreeBuilder builder = TreeBuilder.plain(documents);
            while (documents.advance()) {
                read.add(builder.document());
            }
            return read;
        } catch (IOException | Unreadable e) {
            return read;
        }
    }

    /** Reads a file only if it holds variables or is a unit of systemd, and says whether it does. */
    static boolean readIfPlain(String file, BufferedReader text, List<Form> forms, ManifestSink sink)
            throws IOException {
        text.mark(LOOKAHEAD);
        char[] ahead = new char[LOOKAHEAD];
        String start = new String(ahead, 0, IOUtils.read(text, ahead));
        text.reset();
        if (forms.contains(VariableFileForm.FORM) && VariableFile.isAhead(start)) {
            readVariables(file, text, sink);
        } else if (SystemdUnit.isAhead(start)) {
            new SystemdUnit(file, plainText(text, "a unit")).readInto(sink, forms);
        } else {
            return false;
        }
        return true;
    }

    static String plainText(Reader text, String what) throws IOException {
        String content = IOUtils.toString(new BoundedReader(text, MOST_PLAIN_CHARACTERS + 1));
        if (content.length() > MOST_PLAIN_CHARACTERS) {
            throw Unreadable.file(0, "it is larger than 1 MiB, too large for " + what + "; split it");
        }
        return content;
    }

    private static void readVariables(String file, BufferedReader text, ManifestSink sink) throws IOException {
        VariableFile content = VariableFile.read(text);
        if (!VariableFileForm.configuresEtcd(content.variables().json(), file)) {
            sink.skipped();
        } else if (content.firstStrayLine() > 0) {
            sink.invalid(
                    file,
                    content.firstStrayLine(),
                    "this line sets no variable; write NAME=value on one line, or start it with #");
        } else {
            sink.cluster(Manifest.of(
                    file, content.variables(), VariableFileForm.FORM, Notation.VARIABLES, Optional.empty()));
        }
    }

    static InputStream bounded(InputStream bytes) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(bytes)
                .setMaxCount(Limits.FILE_BYTES + 1)
                .setOnMaxCount((max, count) -> {
                    throw Limits.fileTooLarge();
                })
                .get();
    }
}

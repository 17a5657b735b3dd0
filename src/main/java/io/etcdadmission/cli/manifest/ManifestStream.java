package io.etcdadmission.cli.manifest;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.forms.Form;
import io.etcdadmission.yaml.Documents;
import io.etcdadmission.yaml.JsonDocuments;
import io.etcdadmission.yaml.Limits;
import io.etcdadmission.yaml.TreeBuilder;
import io.etcdadmission.yaml.Unreadable;
import io.etcdadmission.yaml.YamlDocuments;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads one file's bytes into a sink. */
final class ManifestStream {
    private ManifestStream() {}

    static void read(String file, InputStream bytes, List<Form> forms, ManifestSink sink) throws IOException {
        BufferedReader text = decoded(bytes);
        Documents documents = JsonDocuments.areAhead(text) ? new JsonDocuments(text) : new YamlDocuments(text);
        ObjectSorter sorter = new ObjectSorter(file, forms, sink);
        TreeBuilder builder = TreeBuilder.likeKubectl(
                documents,
                kind -> forms.stream().anyMatch(form -> form.kind().name().equals(kind)),
                sorter::takeItem);
        while (true) {
            try {
                while (documents.advance()) {
                    sorter.document(builder.document());
                }
                return;
            } catch (Unreadable e) {
                if (e.endsFile()) {
                    throw e;
                }
                sorter.refuse(e.line(), String.valueOf(e.getMessage()));
            }
        }
    }

    private static BufferedReader decoded(InputStream bytes) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(BoundedInputStream.builder()
                        .setInputStream(bytes)
                        .setMaxCount(Limits.FILE_BYTES + 1)
                        .setOnMaxCount((max, count) -> {
                            throw Limits.fileTooLarge();
                        })
                        .get())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new BufferedReader(
                new InputStreamReader(marked, requireNonNullElse(marked.getBOMCharsetName(), "UTF-8")));
    }
}

package io.etcdadmission.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One object in many of the forms that people and tools save it in. kubectl reads them all. */
public final class Savings {
    /** The line is that of {@code spec.size}. */
    public record Saving(String name, String text, Charset charset, int line) {
        public Path writeTo(Path folder) throws IOException {
            return Files.write(folder.resolve("saved.yaml"), text.getBytes(charset));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static final String CLEAN = """
            apiVersion: etcd.tkestack.io/v1alpha1
            kind: EtcdCluster
            metadata:
              name: orders
              labels: {app: orders, team: data}
              annotations: {note: "café\\tau lait"}
            spec:
              size: 3
              secure: {tls: {autoTLSCert: {autoGeneratePeerCert: true}}}
              template:
                labels: {app: orders, team: data}
                extraArgs: [log-level=warn]
            """;
    public static final JsonNode OBJECT = Fixtures.yaml(CLEAN);
    private static final String JSON = OBJECT.toPrettyString();
    private static final String BOM = "\ufeff";
    private static final String TEMPLATE_LABELS = "    labels: {app: orders, team: data}";

    private Savings() {}

    public static Stream<Saving> all() {
        String anchored = CLEAN.replace("\n  labels:", "\n  labels: &labels");
        String item = "- " + CLEAN.strip().replace("\n", "\n  ") + "\n";
        return Stream.of(
                utf8("clean", CLEAN, 8),
                utf8("CRLF", ("---\n" + CLEAN + "---\n").replace("\n", "\r\n"), 9),
                utf8("a BOM", BOM + CLEAN, 8),
                utf8("a BOM before a separator", BOM + "---\n" + CLEAN, 9),
                new Saving("UTF-16LE", BOM + CLEAN.replace("\n", "\r\n"), StandardCharsets.UTF_16LE, 8),
                new Saving("UTF-16BE", BOM + CLEAN, StandardCharsets.UTF_16BE, 8),
                new Saving(
                        "Latin-1 in a comment",
                        "# café\n" + CLEAN.replace("é", "\\u00e9"),
                        StandardCharsets.ISO_8859_1,
                        9),
                utf8("no final newline", CLEAN.strip(), 8),
                utf8("spaces at the ends of lines", CLEAN.replace("\n", "  \n"), 8),
                utf8("comments", "# first\n" + CLEAN.replace("\n", " # why\n"), 9),
                utf8("empty documents", "---\n---\n# Source: a.yaml\n--- # next\n" + CLEAN + "---\n\n---\nnull\n", 12),
                utf8("an end marker", CLEAN + "...\n", 8),
                utf8("indented throughout", CLEAN.indent(4), 8),
                utf8(
                        "tabs that do not indent",
                        CLEAN.replace("size: 3", "size:\t3\t# why").replace("\\t", "\t"),
                        8),
                utf8("yes", CLEAN.replace("true", "yes"), 8),
                utf8("a whole float", CLEAN.replace("size: 3", "size: 3.0"), 8),
                utf8("a repeated key", CLEAN.replace("  size: 3", "  size: 9\n  size: 3"), 9),
                utf8("an alias", anchored.replace(TEMPLATE_LABELS, "    labels: *labels"), 8),
                utf8("a merge", anchored.replace(TEMPLATE_LABELS, "    labels: {<<: [*labels, {app: later}]}"), 8),
                utf8("a key below a merge", CLEAN.replace("  size: 3", "  <<: {size: 9}\n  size: 3"), 9),
                utf8("a key above a merge", CLEAN.replace("  size: 3", "  size: 9\n  <<: {size: 3}"), 9),
                utf8("a folded scalar", CLEAN.replace("[log-level=warn]", "\n    - >-\n      log-level=warn"), 8),
                utf8("flow style", JSON.replace("\"kind\"", "kind"), 15),
                utf8("a List as kubectl prints it", "apiVersion: v1\nitems:\n" + item + "kind: List\n", 10),
                utf8("JSON", JSON, 15),
                utf8(
                        "JSON with a BOM, tabs and CRLF",
                        BOM + JSON.replace("  ", "\t").replace("\n", "\r\n"),
                        15),
                utf8("JSON with an escaped slash", JSON.replace("/", "\\/"), 15),
                new Saving("JSON in UTF-16", BOM + JSON, StandardCharsets.UTF_16LE, 15),
                utf8("JSON between separators", "---\n" + JSON + "\n---\n", 16),
                utf8(
                        "a list as the API serves it",
                        "{\"apiVersion\": \"etcd.tkestack.io/v1alpha1\", \"items\": [\n"
                                + Fixtures.merged(OBJECT, Fixtures.yaml("{apiVersion: null, kind: null}"))
                                + "], \"kind\": \"EtcdClusterList\"}",
                        2));
    }

    private static Saving utf8(String name, String text, int line) {
        return new Saving(name, text, UTF_8, line);
    }
}

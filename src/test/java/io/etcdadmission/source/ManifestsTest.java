package io.etcdadmission.source;

import static io.etcdadmission.Fixtures.yaml;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.yaml.Limits;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestsTest {
    private static final String HEAD = "apiVersion: etcd.tkestack.io/v1alpha1\nkind: EtcdCluster\n";
    private static final String NEXT = "---\n" + HEAD + "metadata: {name: next}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("io.etcdadmission.source.Savings#all")
    void everySavingGivesTheSameObjectAndItsOwnLine(Savings.Saving saving) throws IOException {
        Reading reading = Reading.of(saving.writeTo(folder));
        assertThat(reading.errors()).isEmpty();
        assertThat(reading.objects()).singleElement().satisfies(object -> {
            assertThat(object.get("metadata")).isEqualTo(Savings.OBJECT.get("metadata"));
            assertThat(object.get("spec")).isEqualTo(Savings.OBJECT.get("spec"));
        });
        assertThat(reading.manifests().get(0).lineOf(KstoneFields.SIZE)).isEqualTo(saving.line());
    }

    static Stream<Arguments> brokenDocuments() {
        return Stream.of(
                arguments(HEAD + "spec:\n\tsize: 3\n", "4: a tab cannot indent YAML"),
                arguments(HEAD + "spec:\n  size: 3\n version: a\n", "5: expected <block end>"),
                arguments(HEAD + "spec:\n  version: \"3.5\n  size: 3\n", "a quoted scalar from line 4"),
                arguments(HEAD + "spec:\n  size: {{ .Values.size }}\n", "it is a template; check the rendered text"),
                arguments(HEAD + "{{- if .Values.on }}\n", "it is a template"),
                arguments(HEAD + "a: \"\\UFFFFFFFF\"\n", "3: a \\U escape names no character"),
                arguments(HEAD + "spec: {}\napiVersion: v1\nkind: Service\n", "5: kind is written again"),
                arguments(HEAD + "items: []\n", "3: items makes kubectl take this EtcdCluster for a list"),
                arguments("kind: List\nitems:\n" + HEAD.indent(2), "2: items is not a list"),
                arguments(HEAD.replace(".io", ".com"), "1: apiVersion \"etcd.tkestack.com/v1alpha1\" is not known"),
                arguments(HEAD + "metadata: {name: null}\n", "1: the EtcdCluster has no name"),
                arguments(HEAD + "spec: *absent\n", "3: the alias has no finished anchor"),
                arguments(HEAD + "spec: &self {a: *self}\n", "3: the alias has no finished anchor"),
                arguments(HEAD + "spec: {<<: 3}\n", "3: << takes an object"),
                arguments(HEAD + "spec: {size: .inf}\n", "3: a number is not finite"),
                arguments(HEAD + "spec: {~: 1}\n", "3: a key is empty or null"),
                arguments(HEAD + "...\n" + HEAD, "4: the document has ended"),
                arguments("  a: 1\n" + HEAD, "2: the document has ended"),
                arguments("kind:EtcdCluster\n", "1: \"kind:EtcdCluster\" is not an object"),
                arguments("- " + Savings.OBJECT + "\n", "1: objects are in a bare list"),
                arguments(HEAD.replace("v1alpha1", "v1"), "1: apiVersion \"etcd.tkestack.io/v1\" is not known"),
                arguments(HEAD.replaceFirst(" ", "\u00a0"), "the no-break space in line 1"),
                arguments(HEAD.replace("Cluster", "Ｃｌｕｓｔｅｒ"), "2: kind \"EtcdＣｌｕｓｔｅｒ\" is not known"),
                arguments(HEAD.replace("etcd.", "ｅｔｃｄ."), "1: apiVersion \"ｅｔｃｄ.tkestack.io/v1alpha1\" is not known"),
                arguments("kind: EtcdCluster\n", "1: apiVersion is missing"),
                arguments(
                        HEAD.replace("EtcdCluster", "etcdcluster"),
                        "2: kind \"etcdcluster\" is not known; write kind: EtcdCluster"),
                arguments("metadata: {name: a}\nspec: {size: 3}\n", "1: the object has no kind"),
                arguments(
                        HEAD + "spec: " + "[".repeat(5_000) + "]".repeat(5_000) + "\n",
                        "3: it is nested more than 200 levels"),
                arguments(HEAD + "spec: [" + "1,".repeat(300_001) + "]\n", "3: the object is larger"),
                arguments(HEAD + aliasBomb(), "counting any alias in full"));
    }

    private static String aliasBomb() {
        return IntStream.rangeClosed(1, 30)
                .mapToObj(level -> "a%d: &a%d [%s]\n".formatted(level, level, ("*a" + (level - 1) + ",").repeat(9)))
                .collect(joining("", "a0: &a0 lol\n", ""));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("brokenDocuments")
    void aBrokenDocumentIsReportedAtItsLineAndTheNextIsRead(String text, String error) throws IOException {
        Reading reading = read(text + NEXT);
        assertThat(reading.errors()).singleElement().asString().contains(error);
        assertThat(reading.objects()).singleElement().isEqualTo(yaml(NEXT));
    }

    static Stream<Arguments> brokenFiles() {
        String json = Savings.OBJECT + "\n";
        String aliases = "a: &a [" + "1,".repeat(1_000) + "]\nitems:\n" + "- {kind: A, b: *a}\n".repeat(6_000);
        return Stream.of(
                arguments("a: 1\n--- b: 2\n", "2: only a comment may follow ---"),
                arguments(
                        "a: 1\nb: \0\n",
                        "2: YAML cannot hold the character U+0000; remove it, or save the file as UTF-8"),
                arguments(json + json + "{\"a\": }", "3: the JSON is malformed or truncated at column 7"),
                arguments("a: " + "x".repeat(3_000_000), "1: a value or comment is longer than 2 MiB"),
                arguments("{\"a\": \"" + "x".repeat(3_000_000) + "\"}", "1: a value or comment is longer than 2 MiB"),
                arguments(aliases, "its aliases expand to more than 5000000 values"),
                arguments("a\n---\n".repeat(1_000), "0: reading stopped after 20 broken documents"),
                arguments("[\n---\n".repeat(1_000), "0: reading stopped after 20 broken documents"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("brokenFiles")
    void someFaultsEndTheFile(String text, String error) throws IOException {
        assertThat(read(text).errors()).hasSizeLessThan(22).last().asString().contains(error);
    }

    @Test
    void aFilePastTheLimitIsNotRead() throws IOException {
        Path file = Files.writeString(folder.resolve("large.yaml"), NEXT + "---\n");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(Limits.FILE_BYTES + 1);
        }
        Reading reading = Reading.of(file);
        assertThat(reading.errors()).containsExactly("0: it is larger than 128 MiB; split it");
        assertThat(reading.manifests()).isEmpty();
    }

    @Test
    void theLimitOnAnObjectIsNotOneOnAList() throws IOException {
        String item = "- " + Savings.OBJECT + "\n";
        Reading reading = read("apiVersion: v1\nitems:\n" + item.repeat(20_000) + "kind: List\n");
        assertThat(reading.errors()).isEmpty();
        assertThat(reading.manifests()).hasSize(20_000);
        assertThat(reading.manifests().get(19_999).line()).isEqualTo(20_002);
    }

    @Test
    void jsonObjectsMayFollowOneAnother() throws IOException {
        assertThat(read((Savings.OBJECT + "\n").repeat(3)).manifests())
                .map(Manifest::line)
                .containsExactly(1, 2, 3);
    }

    @Test
    void aNullMemberOfTheSpecIsDroppedAsByTheApiServer() throws IOException {
        assertThat(read(NEXT + "spec:\n  size:\n  template: {labels: {a: ~}}\n").objects())
                .containsExactly(yaml(NEXT + "spec: {template: {labels: {}}}"));
    }

    private Reading read(String text) throws IOException {
        return Reading.of(Files.writeString(folder.resolve("a.yaml"), text));
    }
}

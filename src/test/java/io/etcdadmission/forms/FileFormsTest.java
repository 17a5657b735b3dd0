package io.etcdadmission.forms;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code check} on the files in {@code forms/files.yaml}, whose head describes a case. */
class FileFormsTest {
    @TempDir
    Path folder;

    static Stream<Named<JsonNode>> cases() {
        return Fixtures.yaml(Path.of("src/test/resources/forms/files.yaml"))
                .valueStream()
                .map(entry -> Named.of(entry.get("name").asText(), entry));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void checkSaysExactlyThis(JsonNode entry) throws IOException {
        String name = entry.path("file").asText("config.yaml");
        List<Object> arguments = new ArrayList<>(
                List.of("check", "--forms=all", "--allow-empty", write("new", name, entry.get("text"))));
        if (entry.has("old")) {
            arguments.add("--old=" + write("old", name, entry.get("old")));
        }
        if (entry.has("etcd")) {
            arguments.add("--etcd-version=" + entry.get("etcd").asText());
        }

        CommandRun run = CommandRun.of(arguments.toArray());

        assertThat((run.err() + run.out())
                        .replace(folder.resolve("new").resolve(name) + ":", "")
                        .lines()
                        .filter(line -> !line.contains(" fixable with --fix")))
                .containsExactlyElementsOf(
                        entry.get("says").valueStream().map(JsonNode::asText).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ETCD_MAX_WALS=x",
                "ETCD_MAX_WALS=\"x\"\r\n",
                "\ufeff# c\n\nexport ETCD_MAX_WALS='x'\n",
                "  ETCD_MAX_WALS = x  \n",
                "ETCD_MAX_WALS=1\nETCD_MAX_WALS=\\\n  x\n"
            })
    void aVariableIsReadHoweverItIsSaved(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("etcd"), text);

        assertThat(CommandRun.of("check", "--forms=config-file", "-o=json", file)
                        .denials())
                .singleElement()
                .asString()
                .contains("ETCD_MAX_WALS takes a whole number from 0, not \"x\"");
    }

    @Test
    void aFileIsPairedOnlyWithAnOldOneOfItsOwnPath() throws IOException {
        String kubeadm = "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, kubernetesVersion: v1.%d.9}";
        for (String side : List.of("old", "new")) {
            write(side + "/eu", "kubeadm.yaml", TextNode.valueOf(kubeadm.formatted(34)));
            write(side + "/us", "kubeadm.yaml", TextNode.valueOf(kubeadm.formatted(33)));
        }
        write("new", "other.yaml", TextNode.valueOf(kubeadm.formatted(33)));

        CommandRun run = CommandRun.of(
                "check", "--forms=kubeadm", "-o=json", folder.resolve("new"), "--old", folder.resolve("old"));

        assertThat(run.exitCode()).isZero();
        assertThat(run.notes())
                .singleElement()
                .asString()
                .contains("--old has no such document in a file of the same name");
    }

    @Test
    void withKstoneAloneTheyAreSkippedAndNamed() throws IOException {
        write("new", "etcd.yml", TextNode.valueOf("quota-backend-bytes: 8Gi"));
        write("new", "etcd.env", TextNode.valueOf("ETCD_MAX_WALS=x"));

        CommandRun run = CommandRun.of("check", "--forms=kstone", "--allow-empty", folder, "examples/statefulset.yaml");

        assertThat(run.out()).startsWith("0 checked, 0 denied, 0 warned, 2 skipped");
        assertThat(run.err())
                .hasLineCount(1)
                .contains("1 object of the form config-file and 1 object of the form workload", "--forms all");
    }

    @Test
    void aReleaseThatIsNoneAndFormsWithoutObjectsAreRefused() {
        assertThat(CommandRun.of("check", "--etcd-version=latest", "examples").onlyError())
                .contains("write one such as 3.6.5");
        assertThat(CommandRun.of("audit", "--forms=config-file").onlyError()).contains("has only files");
    }

    @Test
    void theReadmeShowsWhatCheckPrints() throws IOException {
        CommandRun run = CommandRun.of("check", "--forms", "all", "examples/statefulset.yaml");

        assertThat(run.exitCode()).isOne();
        assertThat(Files.readAllLines(Path.of("README.md")).subList(0, 20))
                .containsSequence((run.out() + run.err()).lines().toList());
    }

    /** Returns the folder, so that the search for files is tried too. */
    private Path write(String side, String name, JsonNode text) throws IOException {
        return Files.writeString(Files.createDirectories(folder.resolve(side)).resolve(name), text.asText())
                .getParent();
    }
}

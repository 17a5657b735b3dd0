package io.etcdadmission.source.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Step;
import io.etcdadmission.source.ManifestFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to the file itself, and the other ways in which a fix is delivered. */
class FileRewritingTest {
    private static final String BROKEN = """
            # café
            apiVersion: etcd.tkestack.io/v1alpha1
            kind: EtcdCluster
            metadata: {name: orders}
            spec:
              size: 3
              version: 3.6.14
              template:
                persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 40Gi}}}
                extraArgs:
                - enable-v2=false
                - quota-backend-bytes=8Gi""";
    private static final String MENDED =
            BROKEN.replace("    - enable-v2=false\n", "").replace("8Gi", "8589934592");

    @TempDir
    Path folder;

    private Path broken() throws IOException {
        return Files.writeString(folder.resolve("a.yaml"), BROKEN);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theModeAndALinkStayAndNothingIsLeftBehind() throws IOException {
        Path file = Files.setPosixFilePermissions(broken(), PosixFilePermissions.fromString("rwxr-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), file.getFileName());

        assertThat(CommandRun.of("check", "--fix", link).exitCode()).isZero();

        assertThat(Files.readString(file)).isEqualTo(MENDED);
        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rwxr-----");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.yaml", "link.yaml");
    }

    @Test
    void aFileWithNothingToFixIsNotWritten() throws IOException {
        Path file =
                Files.setLastModifiedTime(Files.writeString(folder.resolve("a.yaml"), MENDED), FileTime.fromMillis(0));

        CommandRun.of("check", "--fix", "--unsafe-fixes", file);

        assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
    void everyOtherByteStaysInAnyEncoding(Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), BROKEN, charset);

        CommandRun.of("check", "--fix", file);

        assertThat(file).hasBinaryContent(MENDED.getBytes(charset));
    }

    @Test
    void aFileThatChangesMeanwhileKeepsThatChange() throws IOException {
        Path file = broken();
        Patch shrink = new Patch(List.of(new Step(Step.Op.REPLACE, List.of("spec", "size"), IntNode.valueOf(1))));

        FileRewriter.Outcome outcome = new FileRewriter(Optional.empty())
                .rewrite(new ManifestFile("a.yaml", "", Optional.of(file), Forms.ALL, false), edited -> {
                    assertThat(edited.apply(shrink)).isTrue();
                    assertDoesNotThrow(() -> Files.writeString(file, "saved by an editor"));
                });

        assertThat(outcome.failure().orElseThrow()).contains("it has changed since it was read");
        assertThat(file).hasContent("saved by an editor");
        assertThat(folder.toFile().list()).containsExactly("a.yaml");
    }

    @Test
    void anEditThatWouldNotReadBackIsNotWritten() throws IOException {
        Path file = Files.writeString(folder.resolve("etcd.env"), "ETCD_ENABLE_V2=false");

        CommandRun run = CommandRun.of("check", "--fix", "--forms=all", "--etcd-version=3.6", file);

        assertThat(run.err()).contains("the file is left as it is, because its text would not read back as intended");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(file).hasContent("ETCD_ENABLE_V2=false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"extraArgs: !!seq", "extraArgs: &shared"})
    void anEntryIsNotRemovedFromAListWithATagOrAnAnchor(String key) throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), BROKEN.replace("extraArgs:", key));

        assertThat(CommandRun.of("check", "--fix", file).out()).contains("extraArgs[0]: not fixed");
        assertThat(file).content().contains(key, "enable-v2=false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    @EnabledOnOs(OS.LINUX)
    void gitAppliesTheDiffToTheSameResult(String newline) throws Exception {
        String others = "\n---\n" + "# far apart\n".repeat(9);
        String text = ("\ufeff" + BROKEN + others + BROKEN).replace("\n", newline);
        Path file = Files.writeString(folder.resolve("a b.yaml"), text);

        CommandRun run = CommandRun.of("check", "--diff", file);

        assertThat(Files.readString(file)).isEqualTo(text);
        assertThat(run.exitCode()).isOne();
        Files.writeString(folder.resolve("fix.diff"), run.out().replace(folder + "/", ""));
        Process git = new ProcessBuilder("git", "apply", "-p0", "fix.diff")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String complaint = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(complaint + run.out()).isZero();
        assertThat(Files.readString(file)).isEqualTo(("\ufeff" + MENDED + others + MENDED).replace("\n", newline));
    }

    @Test
    void jsonHasThePatchAndSaysThatItRestartsThePods() throws IOException {
        JsonNode finding = CommandRun.of("check", "-o=json", broken()).json().at("/results/0/findings/2");

        assertThat(finding.get("fix"))
                .isEqualTo(
                        Fixtures.yaml(
                                "{safe: true, patch: [{op: replace, path: /spec/template/extraArgs/1, value: quota-backend-bytes=8589934592}]}"));
        assertThat(finding.get("fixRestartsPods").booleanValue()).isTrue();
    }

    @Test
    void theReplacementsOfSarifMakeTheSameText() throws IOException {
        List<JsonNode> replacements = new ArrayList<>();
        CommandRun.of("check", "-o=sarif", broken())
                .json()
                .findValues("replacements")
                .forEach(list -> list.forEach(replacements::add));
        Collections.reverse(replacements);

        StringBuilder text = new StringBuilder(BROKEN);
        for (JsonNode replacement : replacements) {
            JsonNode region = replacement.get("deletedRegion");
            text.replace(
                    indexOf(region, "start"),
                    indexOf(region, "end"),
                    replacement.at("/insertedContent/text").asText());
        }
        assertThat(text.toString()).isEqualTo(MENDED);
    }

    private static int indexOf(JsonNode region, String side) {
        return BROKEN.lines()
                        .limit(region.get(side + "Line").asInt() - 1)
                        .mapToInt(line -> line.length() + 1)
                        .sum()
                + region.get(side + "Column").asInt()
                - 1;
    }

    @Test
    void aClusterThatIsKnownToBeNewGetsAFixThatARunningOneCouldNot() throws IOException {
        String cluster =
                "{apiVersion: etcd.tkestack.io/v1alpha1, kind: EtcdCluster, metadata: {name: a}, spec: {size: 3, version: 3.6.14, template: {extraArgs: [%scompaction-batch-limit=500]}}}";
        Path file = Files.writeString(folder.resolve("new.yaml"), cluster.formatted("experimental-"));

        CommandRun run = CommandRun.of("check", "--fix", file, "--old", broken());

        assertThat(file).hasContent(cluster.formatted(""));
        assertThat(run.err()).doesNotContain("restarts");
    }

    @Test
    void aHugeObjectIsCheckedButNotRepaired() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), BROKEN + "\n    - name=" + "a".repeat(300_000));

        assertThat(CommandRun.of("check", "--fix", file).out())
                .contains("not fixed, as the object has more than 200 findings or 256 KiB");
    }
}

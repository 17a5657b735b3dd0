package io.etcdadmission.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs a command on a folder of files. A case in {@code src/test/resources/commands} has these keys:
 *
 * <ul>
 *   <li>{@code pod} and {@code statefulset} write a sound one of each, in the folder {@code in}. They list pairs of a text and its replacement.
 *   <li>{@code files} has further files by their paths, and {@code old} has the same keys for {@code --old}.
 *   <li>{@code policy} is the policy file. It lies beside the folder, whose name is {@code new}.
 *   <li>{@code run} is the command, in which {@code {}} stands for the folder. The default is {@code check {}}.
 *   <li>{@code exit} is the exit code, by default 0. {@code says} and {@code never} list texts of the output.
 *   <li>{@code leaves} lists the texts that a file has afterwards. Every file must stay as it was, unless the run reports a change.
 * </ul>
 */
class CommandCasesTest {
    static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: etcd}
            spec:
              containers:
                - name: etcd
                  image: quay.io/coreos/etcd:v3.6.5
                  command: [etcd, --data-dir=/d]
                  env: []
                  volumeMounts: [{name: d, mountPath: /d}]
              volumes: [{name: d, hostPath: {path: /d}}]
            """;

    @TempDir
    Path folder;

    static Stream<Named<JsonNode>> cases() {
        return Stream.of(new File("src/test/resources/commands").listFiles())
                .sorted()
                .flatMap(file -> Fixtures.yaml(file.toPath()).valueStream())
                .map(entry -> Named.of(entry.get("name").asText(), entry));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theCommandDoesThis(JsonNode entry) throws IOException {
        Path root = folder.resolve("new");
        Map<String, String> files = write(root, entry);
        List<String> words = new ArrayList<>(List.of(entry.path("run")
                .asText("check {}")
                .replace("{}", root.toString())
                .split(" ", -1)));
        if (entry.has("old")) {
            write(folder.resolve("old"), entry.get("old"));
            words.add("--old=" + folder.resolve("old"));
        }
        if (entry.has("policy")) {
            words.add("--policy="
                    + Files.writeString(
                            folder.resolve("policy.yaml"), entry.get("policy").asText()));
        }

        CommandRun run = CommandRun.of(words.toArray());

        String output = run.out() + run.err();
        entry.path("says").forEach(text -> assertThat(output).contains(text.asText()));
        entry.path("never").forEach(text -> assertThat(output).doesNotContain(text.asText()));
        assertThat(run.exitCode()).as(output).isEqualTo(entry.path("exit").asInt());
        entry.path("leaves")
                .forEachEntry((file, texts) -> texts.forEach(
                        text -> assertThat(root.resolve(file)).content().contains(text.asText())));
        if (!output.contains(": changed ")) {
            files.forEach(
                    (file, text) -> assertThat(root.resolve(file)).content().isEqualTo(text));
        }
    }

    static Stream<Named<JsonNode>> casesOfOtherFiles() {
        return Stream.of("compose", "config-maps", "scripts", "units")
                .flatMap(name -> Fixtures.yaml(Path.of("src/test/resources/commands/" + name + ".yaml"))
                        .valueStream())
                .filter(entry -> !entry.has("run") && !entry.has("old"))
                .map(entry -> Named.of(entry.get("name").asText(), entry));
    }

    @ParameterizedTest
    @MethodSource("casesOfOtherFiles")
    void theWayInWhichAFileWasSavedChangesNothing(JsonNode entry) throws IOException {
        Map<String, String> files = write(folder, entry);
        CommandRun clean = CommandRun.of("check", folder);
        List<Function<String, byte[]>> ways = List.of(
                text -> text.replace("\n", "\r\n").getBytes(UTF_8),
                text -> ("\ufeff" + text).getBytes(UTF_8),
                text -> ("\ufeff" + text.replace("\n", "\r\n")).getBytes(UTF_16LE),
                text -> text.stripTrailing().getBytes(UTF_8));

        for (Function<String, byte[]> way : ways) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.write(folder.resolve(file.getKey()), way.apply(file.getValue()));
            }
            assertThat(CommandRun.of("check", folder)).isEqualTo(clean);
        }
    }

    private static Map<String, String> write(Path root, JsonNode entry) throws IOException {
        Map<String, String> files = new HashMap<>();
        String in = entry.has("in") ? entry.get("in").asText() + "/" : "";
        if (entry.has("pod")) {
            files.put(in + "etcd.yaml", edited(POD, entry.get("pod")));
        }
        if (entry.has("statefulset")) {
            String sound =
                    Files.readString(Path.of("examples/statefulset.yaml")).replaceFirst(" *- --enable-v2=false\n", "");
            files.put(in + "statefulset.yaml", edited(sound, entry.get("statefulset")));
        }
        entry.path("files").forEachEntry((file, text) -> files.put(file, text.asText()));
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(root.resolve(file.getKey()).getParent());
            Files.writeString(root.resolve(file.getKey()), file.getValue());
        }
        return files;
    }

    private static String edited(String text, JsonNode pairs) {
        String result = text;
        for (int i = 0; i < pairs.size(); i += 2) {
            assertThat(result).contains(pairs.get(i).asText());
            result = result.replace(pairs.get(i).asText(), pairs.get(i + 1).asText());
        }
        return result;
    }

    @Test
    void aLockFileThatIsTooLargeForAnObjectIsSkipped() throws IOException {
        Files.writeString(folder.resolve("etcd.yaml"), POD);
        String entry =
                "\"node_modules/etcd3-%d\": {\"version\": \"1.0.0\", \"integrity\": \"" + "a".repeat(180) + "\"}";
        Files.writeString(
                folder.resolve("package-lock.json"),
                IntStream.range(0, 25_000)
                        .mapToObj(entry::formatted)
                        .collect(joining(",\n", "{\"packages\": {", "}}")));

        assertThat(CommandRun.of("check", folder))
                .isEqualTo(new CommandRun(0, "1 checked, 0 denied, 0 warned, 1 skipped\n", ""));
        assertThat(CommandRun.of("check", folder.resolve("package-lock.json")).err())
                .contains("larger than 3 MiB");
    }
}

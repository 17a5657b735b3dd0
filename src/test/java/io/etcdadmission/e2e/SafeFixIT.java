package io.etcdadmission.e2e;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.etcdadmission.CommandRun;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code --fix} leaves of a running etcd and of its file. */
@ExtendWith(KubeTools.class)
class SafeFixIT {
    // etcd logs each variable that it uses, in a sentence up to 3.4 and in JSON after that.
    private static final Pattern USED = Pattern.compile(
            "recognized and used environment variable(?: |.*\"variable-name\":\")(ETCD_\\w+)(?:=|\",\"variable-value\":\")([^\"\\n]*)");

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("io.etcdadmission.e2e.Agreement#builds")
    void etcdUsesTheSameVariablesAfterwards(String build) throws Exception {
        RealEtcd etcd = Agreement.etcdOf(build, folder);
        FlagTable table = FlagTable.of(Versions.releaseOfTag(etcd.version()).orElseThrow());
        Map<String, String> variables =
                new TreeMap<>(Map.of("ETCD_LOG_LEVEL", "info", "ETCD_LOG_OUTPUT", "stderr", "ETCD_ENABLE_V2", "false"));
        // Every variable that has another name in this release.
        for (Flag flag : FlagTable.rows()) {
            for (String name :
                    flag.successor().isEmpty() ? List.<String>of() : List.of(flag.name(), flag.successorName())) {
                if (table.named(name).isEmpty()) {
                    variables.putIfAbsent(
                            Flag.variableOf(name),
                            flag.type() == FlagType.BOOL
                                    ? "true"
                                    : flag.type() == FlagType.STRING
                                            ? "map"
                                            : flag.name().matches(".*(time|interval|duration)") ? "1h" : "100");
                }
            }
        }
        Path file = Files.write(
                folder.resolve("etcd.env"),
                variables.entrySet().stream().map(Object::toString).toList());
        Map<String, String> before = usedBy(etcd, file);

        CommandRun fix = CommandRun.of("check", "--fix", "--etcd-version", etcd.version(), file);

        assertThat(fix.err()).contains(": changed ", "fixable with --fix --unsafe-fixes");
        Map<String, String> after = usedBy(etcd, file);
        // Off is the default, and 3.4 reads log-output as log-outputs.
        for (Map<String, String> used : List.of(before, after)) {
            used.remove("ETCD_ENABLE_V2", "false");
            Optional.ofNullable(used.remove("ETCD_LOG_OUTPUT"))
                    .ifPresent(output -> used.put("ETCD_LOG_OUTPUTS", output));
        }
        assertThat(after).containsKey("ETCD_LOG_LEVEL").isEqualTo(before);
    }

    private Map<String, String> usedBy(RealEtcd etcd, Path file) throws Exception {
        String client = "http://127.0.0.1:" + Ports.free();
        List<String> command = List.of(
                etcd.binary(),
                "--data-dir=" + folder.resolve("data"),
                "--listen-client-urls=" + client,
                "--advertise-client-urls=" + client,
                "--listen-peer-urls=http://127.0.0.1:" + Ports.free());
        Map<String, String> variables = Files.readAllLines(file).stream()
                .map(line -> line.split("=", 2))
                .collect(toMap(sides -> sides[0], sides -> sides[1]));
        try (Child member = Child.start(command, variables, folder)) {
            member.awaitUntil(() -> member.output().contains("ready to serve client requests"));
            return USED.matcher(member.output())
                    .results()
                    .collect(toMap(found -> found.group(1), found -> found.group(2)));
        }
    }

    @Test
    void aMemberOfTheFilesGroupLeavesItsOwnerAndMode() throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root can act as two other users");
        Files.copy(Jar.FILE, folder.resolve("app.jar"));
        Files.copy(
                Path.of("examples/statefulset.yaml"),
                Files.createDirectory(folder.resolve("team")).resolve("etcd.yaml"));

        String output = Jar.shell("""
                cd "$FOLDER" && chmod 755 . && chmod 644 app.jar
                chown -R 61001:61000 team && chmod 775 team && chmod 664 team/etcd.yaml
                umask 077
                setpriv --reuid 61002 --regid 61002 --groups 61000 "$JAVA" -XX:-UsePerfData -jar app.jar check --fix team
                stat -c '%u:%g %a' team/etcd.yaml && ls -A team
                """, Map.of("FOLDER", folder.toString(), "JAVA", Jar.JAVA.toString()))
                .succeeded();

        assertThat(output).contains("made 1 change").endsWith("61001:61000 664\netcd.yaml\n");
        assertThat(folder.resolve("team/etcd.yaml"))
                .content()
                .isEqualTo(Files.readString(Path.of("examples/statefulset.yaml"))
                        .replaceFirst(" *- --enable-v2=false\n", ""));
    }
}

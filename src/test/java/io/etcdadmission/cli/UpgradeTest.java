package io.etcdadmission.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.RemovedFlag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plans of upgrade. What it writes is in {@code RewriteCasesTest}. */
class UpgradeTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "3.3.27, 3.7, 3.4.45 3.5.35 3.6.16 3.7.3",
        "3.4.13, 3.5.16, 3.5.16",
        "3.5.31, 3.6, 3.5.35 3.6.16",
        "3.5.32, 3.6, 3.6.16",
        "3.6.10, 3.7.9, 3.6.16 3.7.9",
        "3.6.11, 3.7, 3.7.3",
        "3.5.9, 3.5, 3.5.35",
        "3.6.1, 3.5, ''"
    })
    void theHopsIncludeThePatchThatTheNextMinorNeeds(String from, String to, String hops) throws IOException {
        JsonNode result = plan(Fixtures.cluster("spec: {version: %s}".formatted(from)), "--to=" + to)
                .json()
                .at("/results/0");

        assertThat(result.get("from").asText()).isEqualTo(from);
        assertThat(String.join(" ", result.get("steps").findValuesAsText("to"))).isEqualTo(hops);
    }

    @Test
    void eachSettingIsReportedAtTheHopThatBreaksIt() throws IOException {
        ObjectNode cluster = Fixtures.cluster("""
                spec:
                  version: 3.4.13
                  template:
                    extraArgs: [experimental-corrupt-check-time=5m, proxy=off, log-output=stderr]
                    env: [{name: ETCD_EXPERIMENTAL_INITIAL_CORRUPT_CHECK, value: "true"}]
                """);

        CommandRun run = plan(Fixtures.running(cluster, "3.4.13"), "--to=3.7");

        assertThat(run.json().at("/results/0/steps").valueStream().map(UpgradeTest::denials))
                .containsExactly(
                        List.of("etcd 3.5.35 has no flag log-output, and would not start; write log-outputs"),
                        List.of(
                                "etcd 3.6.16 has no flag proxy, and would not start; remove it, as etcd has dropped it along with the v2 proxy"),
                        List.of(
                                "etcd 3.7.3 has no flag experimental-corrupt-check-time, and would not start; write corrupt-check-time",
                                "etcd 3.7.3 ignores ETCD_EXPERIMENTAL_INITIAL_CORRUPT_CHECK, so the setting would silently stop working; write ETCD_FEATURE_GATES with the value InitialCorruptCheck=true, in one list with any other gates"));
        assertThat(run.json()
                        .at("/results/0/steps/0/findings")
                        .findValue("fix")
                        .get("safe")
                        .booleanValue())
                .isTrue();
        assertThat(run.json().at("/results/0/steps/1/checks").toString())
                .contains("etcdutl check v2store (of 3.5.32 or a later 3.5)", "snapshot save");
        assertThat(run.json().at("/results/0/blockedBy")).isEqualTo(Fixtures.yaml("[log-output]"));
        assertThat(run.exitCode()).isOne();
    }

    @Test
    void theWayStartsFromWhatTheMembersRun() throws IOException {
        ObjectNode waiting =
                Fixtures.running(Fixtures.cluster("spec: {version: 3.5.35, template: {extraArgs: [debug]}}"), "3.4.13");

        JsonNode result = plan(waiting, "--to=3.5").json().at("/results/0");

        assertThat(result.get("from").asText()).isEqualTo("3.4.13");
        assertThat(denials(result.at("/steps/0"))).singleElement().asString().endsWith("write log-level=debug");
    }

    /** Holds the planner to the table: no flag that 3.6 or 3.7 drops goes unmentioned, in any way of writing it. */
    @ParameterizedTest
    @CsvSource({"3.5.35, 3.6", "3.6.16, 3.7"})
    void everyDroppedFlagGetsItsSuccessorOrAReason(String from, String to) throws IOException {
        FlagTable next = FlagTable.of(Versions.releaseOfTag(to).orElseThrow());
        List<Flag> dropped = FlagTable.of(Versions.releaseOfTag(from).orElseThrow()).flags().stream()
                .filter(flag -> next.named(flag.name()).isEmpty())
                .toList();
        assertThat(dropped).hasSizeGreaterThan(5);
        for (Flag flag : dropped) {
            String value = switch (flag.type()) {
                case BOOL -> "true";
                case CHOICE -> flag.choices().get(0);
                case DURATION, POSITIVE_DURATION -> "5s";
                default -> "1000";
            };
            String argument = "{cluster: {etcd: {extraArgs: {%s: \"%s\"}}}}".formatted(flag.name(), value);
            for (String text : List.of(argument, Flag.variableOf(flag.name()) + "=" + value)) {
                Path file = Files.writeString(folder.resolve("etcd.conf"), text);
                JsonNode step = CommandRun.of("upgrade", "--to=" + to, "--etcd-version=" + from, "-o=json", file)
                        .json()
                        .at("/results/0/steps/0");

                assertThat(denials(step))
                        .as(text)
                        .singleElement()
                        .asString()
                        .containsAnyOf(
                                flag.successor().isEmpty()
                                        ? new String[] {
                                            RemovedFlag.named(flag.name())
                                                    .orElseThrow()
                                                    .reason()
                                        }
                                        : new String[] {
                                            "write "
                                                    + flag.successorName(), // Talos sets some of the successors itself.
                                            "to " + flag.successorName(),
                                            flag.successorName() + " is already set",
                                            "write " + Flag.variableOf(flag.successorName())
                                        });
            }
        }
    }

    @Test
    void aFleetEndsWithATable() throws IOException {
        Path file = Files.writeString(
                folder.resolve("fleet.json"),
                Stream.of(
                                "{version: 3.4.13}",
                                "{version: 3.4.13, template: {extraArgs: [debug]}}",
                                "{version: 3.4.13, template: {extraArgs: [debug], persistentVolumeClaimSpec: null}}",
                                "{version: 3.5.35, template: {extraArgs: [enable-v2]}}",
                                "{version: 3.6.16}")
                        .map(spec -> Fixtures.cluster("spec: " + spec).toString())
                        .collect(joining("\n")));

        assertThat(CommandRun.of("upgrade", "--to=3.6", file).out())
                .containsOnlyOnce("Without a claim")
                .endsWith("""
                RELEASE   CLUSTERS  READY  BLOCKED BY
                3.4.13           3      1  debug (2), no claim (1)
                3.5.35           1      0  enable-v2 (1)
                3.6.16           1   done
                """);
    }

    @Test
    void theDocsShowWhatThePlannerAndTheDiffPrint() {
        assertThat(Path.of("docs/upgrading.md"))
                .content()
                .contains(CommandRun.of("upgrade", "--to=3.7", "examples/old-etcd.yaml")
                                .out() + "```");
        assertThat(Path.of("docs/check.md"))
                .content()
                .contains(CommandRun.of("check", "--diff", "examples/manifests/denied.yaml")
                                .out() + "```");
    }

    @Test
    void aClusterWhoseReleaseIsUnknownHasNoPlan() throws IOException {
        CommandRun run = plan(Fixtures.yaml("{quota-backend-bytes: 4294967296}"), "--to=3.7");

        assertThat(run.err()).contains("has no plan", "--etcd-version");
        assertThat(run.json().at("/results/0/from").isNull()).isTrue();
        assertThat(run.exitCode()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "examples/manifests | --to",
                "--to=3.9 examples/manifests | use one from 3.3 to 3.7",
                "--to=latest examples/manifests | is not a release of etcd 3",
                "--to=3.7 --live --write | changes nothing",
                "--to=3.7 -A examples/manifests | are for --live",
                "--to=3.7 -o=sarif examples/manifests | use text or json",
                "--to=3.7 examples/policy.yaml | nothing was planned"
            })
    void aWrongCommandLineGetsOneLine(String arguments, String words) {
        assertThat(CommandRun.of("upgrade", arguments.split(" ", -1)).onlyError())
                .contains(words);
    }

    private CommandRun plan(JsonNode cluster, String target) throws IOException {
        return CommandRun.of(
                "upgrade", "-o=json", target, Files.writeString(folder.resolve("a.json"), cluster.toString()));
    }

    private static List<String> denials(JsonNode step) {
        return step.get("findings")
                .valueStream()
                .filter(finding -> finding.get("action").asText().equals("deny"))
                .map(finding -> finding.get("message").asText().replaceFirst(" \\[[a-z-]+]$", ""))
                .toList();
    }
}

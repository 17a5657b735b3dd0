package io.etcdadmission.cli;

import static io.etcdadmission.Fixtures.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.forms.Forms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
    private static final String SOUND = "examples/manifests/production.yaml";
    private static final String WARNED = "examples/manifests/minimal.yaml";
    private static final String DENIED = "examples/manifests/denied.yaml";

    @TempDir
    Path folder;

    @Test
    void everyFindingHasItsFileAndLineAndASummaryFollows() {
        CommandRun run = CommandRun.of("check", "./" + DENIED, SOUND);
        assertThat(run.out().lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .isEqualTo(
                                        DENIED
                                                + ":7: deny: default/billing: spec.size: 9 is outside 1 to 7; use 3, 5 or 7 [size-range]"),
                        line -> assertThat(line)
                                .startsWith(DENIED + ":11: deny: ")
                                .endsWith("[tls-client-cert-missing]"),
                        line -> assertThat(line)
                                .startsWith(DENIED + ":13: deny: ")
                                .endsWith("[flag-value]"),
                        line -> assertThat(line).isEqualTo("2 checked, 1 denied, 0 warned, 0 skipped"));
        assertThat(run.err())
                .hasLineCount(1)
                .contains("1 finding is fixable with --fix, and 2 more with --fix --unsafe-fixes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "sarif", "github"})
    void theExitCodeIsTheSameInEveryFormat(String format) throws IOException {
        String output = "--output=" + format;
        Path other = write("other.yaml", "{apiVersion: v1, kind: ConfigMap}");
        assertThat(Stream.of(
                                CommandRun.of("check", output, SOUND, "--fail-on-warn"),
                                CommandRun.of("check", output, WARNED),
                                CommandRun.of("check", output, other, "--allow-empty"),
                                CommandRun.of("check", output, WARNED, "--fail-on-warn"),
                                CommandRun.of("check", output, SOUND, DENIED),
                                CommandRun.of("check", output, other),
                                CommandRun.of("check", output, DENIED, "absent.yaml"),
                                CommandRun.of("check", output, "absent.yaml", "--allow-empty"))
                        .map(CommandRun::exitCode))
                .containsExactly(0, 0, 0, 1, 1, 2, 2, 2);
    }

    @Test
    void aFolderIsReadInOrderAndABrokenFileCostsOnlyItself() throws IOException {
        write("a/broken.yaml", "kind: EtcdCluster\nspec: [1\nmore: 2\n");
        write("a/deep/one.YML", named("one"));
        write("b.json", named("two"));
        write("notes.md", "not: [yaml");
        write(".git/three.yaml", named("three"));
        Files.createSymbolicLink(folder.resolve("a/loop"), folder);
        CommandRun run = CommandRun.of("check", "-o=json", folder, folder.resolve("b.json"));
        assertThat(run.json().get("results").findValuesAsText("name")).containsExactly("one", "two");
        assertThat(run.err()).hasLineCount(1).contains("a/broken.yaml:3: ", "from line 2");
        assertThat(run.json().at("/errors/0/line").asInt()).isEqualTo(3);
        assertThat(run.exitCode()).isEqualTo(2);
    }

    @Test
    void otherKindsAndGroupsAreSkippedAndCounted() throws IOException {
        Path file = write("rendered.yaml", """
                ---
                # Source: db/templates/empty.yaml
                ---
                {apiVersion: kstone.tkestack.io/v1alpha2, kind: EtcdCluster, metadata: {name: a}, spec: {clusterType: imported}}
                ---
                {apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret}, %s]}
                ---
                replicaCount: 2
                """.formatted(named("listed")));
        assertThat(CommandRun.of("check", file).out())
                .isEqualToIgnoringNewLines("1 checked, 0 denied, 0 warned, 3 skipped");
    }

    @Test
    void defaultsComeFromThePolicyAndActionsFromTheNamespace() throws IOException {
        Path policy = write("policy.yaml", """
                defaults: {version: 3.5.33}
                rules: {tls-off: ignore, storage-missing: deny}
                namespaces: [{match: ["dev-*"], rules: {storage-missing: ignore}}]
                """);
        assertThat(CommandRun.of("check", WARNED, "--policy", policy, "-o=json").denials())
                .singleElement()
                .asString()
                .endsWith("[storage-missing]");
        assertThat(CommandRun.of("check", WARNED, "--policy", policy, "-n", "dev-1")
                        .out())
                .startsWith("1 checked, 0 denied, 0 warned");
    }

    @Test
    void anUnknownFieldIsDeniedAtItsLineAndAMissingOneAtItsParents() throws IOException {
        Path file = write("typo.yaml", """
                apiVersion: etcd.tkestack.io/v1alpha1
                kind: EtcdCluster
                metadata: {name: orders}
                spec:
                  version: 3.5.33
                  sise: 3
                """);
        assertThat(CommandRun.of("check", file).out())
                .contains(":6: deny: default/orders: spec.sise: there is no such field; write size [field-unknown]")
                .containsPattern(":4: deny: default/orders: spec.size: .*\\[size-range]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.5", "3.10", "3.0"})
    void aVersionOfTwoPartsIsANumberAndHasToBeQuotedInFull(String version) throws IOException {
        Path file = write("a.yaml", Files.readString(Path.of(SOUND)).replace("3.5.33", version));
        assertThat(CommandRun.of("check", file, "-o=json").denials())
                .singleElement()
                .asString()
                .startsWith("spec.version: ")
                .contains("quote", "full version")
                .endsWith("[field-type]");
    }

    @Test
    void aWaiverIsNotHonouredAndTheFindingSaysSo() throws IOException {
        Path file = write(
                "a.json",
                cluster("{metadata: {annotations: {admission.etcd.tkestack.io/waive: size-range}}, spec: {size: 9}}"));
        assertThat(CommandRun.of("check", file, "-o=json").denials())
                .singleElement()
                .asString()
                .contains("not waived, as this command ignores waivers");
    }

    @Test
    void aVerdictThatRestsOnTheAssumedNamespaceSaysSo() throws IOException {
        Path file = write(
                "a.json",
                cluster(
                        "{metadata: {namespace: null}, spec: {secure: {auth: {credentialSecret: {name: root, namespace: prod}}}}}"));
        CommandRun assumed = CommandRun.of("check", file, "-o=json");
        assertThat(assumed.denials()).singleElement().asString().endsWith("[credential-namespace]");
        assertThat(assumed.notes())
                .containsExactly("metadata.namespace: is not written, so \"default\" is assumed; pass -n for another");
        assertThat(CommandRun.of("check", file, "-n=prod").exitCode()).isZero();
    }

    @Test
    void whatTheHooksWouldNotJudgeIsAnError() throws IOException {
        ObjectNode huge = cluster("{}");
        IntStream.range(0, 70_000)
                .forEach(i -> huge.withArray("/spec/template/env").addObject());
        CommandRun run =
                CommandRun.of("check", write("a.json", huge), write("b.json", cluster("metadata: {name: null}")));
        assertThat(run.err())
                .hasLineCount(2)
                .contains(
                        "a.json:1: prod/orders holds more than 65000 objects", "b.json:1: the EtcdCluster has no name");
        assertThat(run.exitCode()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            check a.yaml -o yaml            | 'yaml' is not a format
            check a.yaml --olde b.yaml      | '--olde'
            check a.yaml --old b --live     | --old and --live
            check - --old -                 | standard input can be read once
            check a.yaml -n Prod            | 'Prod' is not a namespace
            check a.yaml --policy absent    | absent
            check a.yaml --context prod     | are for --live
            audit etcd orders               | write one such as etcd/orders
            audit -A -n prod                | -n and -A
            audit etcd/a -A                 | leave out -A and -l
            audit etcd/                     | is not TYPE or TYPE/NAME
            audit --kubeconfig absent       | --kubeconfig absent: there is no such file
            resolve                         | NAME
            resolve etcd -o sarif           | use text or json
            """)
    void badUsageIsOneLine(String words, String cause) {
        assertThat(CommandRun.of((Object[]) words.split(" ")).onlyError()).contains(cause);
    }

    @Test
    void theHelpNamesEveryForm() {
        assertThat(CommandRun.of("check", "--help").out())
                .containsIgnoringWhitespaces(
                        "between them: " + String.join(", ", Forms.namesOf(Forms.ALL)) + ", or all.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "audit", "resolve", "rules", "serve"})
    void everyCommandHasHelpWithExamplesAndAVersion(String command) {
        assertThat(CommandRun.of(command, "--help").out()).containsPattern("Examples:\\s+etcd-admission ");
        assertThat(CommandRun.of(command, "--version").out()).matches("etcd-admission \\d+\\.\\d+\\.\\d+\\S*\\s+");
    }

    private static JsonNode named(String name) {
        return cluster("metadata: {name: " + name + "}");
    }

    private Path write(String name, Object content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content.toString());
    }
}

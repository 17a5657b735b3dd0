package io.etcdadmission.check;

import static io.etcdadmission.Fixtures.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OldManifestsTest {
    private static final String VOTERS = """
            status:
              members:
                - {name: orders-etcd-0, role: Leader, version: 3.5.33}
                - {name: orders-etcd-1, role: Follower, version: 3.5.33}
                - {name: orders-etcd-2, role: Follower, version: 3.5.33}
            """;

    @TempDir
    Path folder;

    @Test
    void objectsPairByNamespaceAndNameWhateverTheirOrder() throws IOException {
        CommandRun run = check(
                List.of(
                        "{metadata: {name: a}, spec: {version: 3.5.20}}",
                        "{metadata: {name: a, namespace: dev}, spec: {version: 3.5.20}}",
                        "{metadata: {name: b}, spec: {version: 3.5.20}}"),
                List.of(
                        "{metadata: {name: gone}, spec: {size: 9}}",
                        "{metadata: {name: a, namespace: dev}, spec: {version: 3.5.19}}",
                        "{metadata: {name: a}, spec: {version: 3.5.21}}"));
        assertThat(run.json().findValuesAsText("allowed")).containsExactly("false", "true", "true");
        assertThat(run.denials()).singleElement().asString().contains("3.5.20 is a downgrade from 3.5.21");
    }

    @Test
    void anOldFaultOnlyWarns() throws IOException {
        CommandRun run = check(List.of("{metadata: {labels: {a: b}}, spec: {size: 9}}"), List.of("spec: {size: 9}"));
        assertThat(run.remarks("findings", "warn")).singleElement().asString().contains("already stored");
        assertThat(run.exitCode()).isZero();
    }

    @Test
    void aRuleThatNeedsTheMissingStatusSaysSoAndFailsNothing() throws IOException {
        List<String> change = List.of("spec: {size: 4, learners: ['2']}");
        CommandRun blind = check(change, List.of("{}"), "--fail-on-warn");
        assertThat(blind.notes())
                .singleElement()
                .asString()
                .contains("could not be judged for certain, as the old object has no status.members")
                .endsWith("[learner-is-voter]");
        assertThat(blind.exitCode()).isZero();

        CommandRun informed = check(change, List.of(VOTERS));
        assertThat(informed.denials()).singleElement().asString().endsWith("[learner-is-voter]");
        assertThat(informed.notes()).isEmpty();
    }

    @Test
    void aChangeThatNoStatusCouldSwayHasNoNote() throws IOException {
        assertThat(check(List.of("spec: {size: 5}"), List.of("{}")).out()).doesNotContain("notes");
        assertThat(check(List.of("spec: {size: 4}"), List.of("{}")).out())
                .contains("fault-tolerance")
                .doesNotContain("notes");
    }

    @Test
    void anUpgradeCouldStartFromTwoMinorsBackButItsFlagsAreNotDoubted() throws IOException {
        // 3.4 lacks this flag.
        String template = "template: {extraArgs: [socket-reuse-port]}";
        CommandRun run =
                check(List.of("spec: {version: 3.6.14, " + template + "}"), List.of("spec: {" + template + "}"));
        assertThat(run.notes())
                .singleElement()
                .asString()
                .contains("version-skip", "upgrade-prerequisite")
                .doesNotContain("flag-unknown");
    }

    @Test
    void aDowngradeThatCouldBeAReturnToTheRunningVersionSaysSo() throws IOException {
        CommandRun run = check(List.of("spec: {version: 3.5.21}"), List.of("{}"));
        assertThat(run.notes()).singleElement().asString().contains("version-downgrade");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void twoOldObjectsOfOneNameAreAnErrorOnlyWhenTheyDiffer() throws IOException {
        assertThat(check(List.of("{}"), List.of("{}", "{}")).exitCode()).isZero();
        CommandRun run = check(List.of("{}"), List.of("{}", "spec: {size: 5}"));
        assertThat(run.err()).containsPattern("could be that of .*old.json:1 or .*old.json:2; ");
        assertThat(run.exitCode()).isEqualTo(2);
    }

    @Test
    void aManifestWithoutANamespaceIsToldOfItsLikelyPair() throws IOException {
        List<String> downgrade = List.of("{metadata: {namespace: null}, spec: {version: 3.5.21}}");
        assertThat(check(downgrade, List.of(VOTERS)).notes())
                .singleElement()
                .asString()
                .contains("judged as a new object, as --old has this name only in \"prod\"");
        assertThat(check(downgrade, List.of(VOTERS), "-n=prod").exitCode()).isEqualTo(1);
    }

    @Test
    void anObjectWithoutAnOldOneIsSaidToBeNew() throws IOException {
        CommandRun run = check(List.of("{}"), List.of(), "--fail-on-warn");
        assertThat(run.notes())
                .containsExactly("metadata.name: judged as a new object, as --old has no object with this name");
        assertThat(run.exitCode()).isZero();
    }

    @Test
    void anOldPathThatCannotBeReadNeverPassesAsACreate() throws IOException {
        CommandRun run = check(List.of("{}"), List.of(), "--old=absent.yaml");
        assertThat(run.err()).contains("absent.yaml: there is no such file");
        assertThat(run.exitCode()).isEqualTo(2);
    }

    private CommandRun check(List<String> news, List<String> olds, String... flags) throws IOException {
        return CommandRun.of("check", "-o=json", write("new.json", news), "--old", write("old.json", olds), flags);
    }

    private Path write(String name, List<String> patches) throws IOException {
        return Files.write(
                folder.resolve(name),
                patches.stream().map(patch -> cluster(patch).toString()).toList());
    }
}

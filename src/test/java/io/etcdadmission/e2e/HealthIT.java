package io.etcdadmission.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;
import static org.awaitility.Awaitility.await;

import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** Brings real etcds into each state, and asks them with {@code audit --endpoints}. */
@ExtendWith(KubeTools.class)
class HealthIT {
    @TempDir
    Path folder;

    @AutoClose
    LocalCluster etcd;

    static Stream<Arguments> builds() {
        return Stream.of("3.4.16", "3.5.16")
                .flatMap(release -> Stream.of(Arguments.of(release, false), Arguments.of(release, true)));
    }

    @ParameterizedTest
    @MethodSource("builds")
    void membersComeAndGo(String release, boolean hasTls) throws Exception {
        etcd = new LocalCluster(release, hasTls, folder).start(3);
        etcd.etcdctl("put key value");
        long revision = etcd.revision();
        CommandRun healthy =
                CommandRun.of("audit", "--endpoints", etcd.node(0).url(), etcd.clientFlags(), "--fail-on-warn");
        assertThat(healthy.out().lines().map(StringUtils::normalizeSpace))
                .containsExactly(
                        "ETCD FORM RELEASE UP DATABASE VERDICT",
                        "127.0.0.1 endpoints " + release + " 3/3 1 MiB of 2 GiB ok",
                        "1 checked, 0 denied, 0 warned, 0 skipped");
        assertThat(healthy.exitCode()).isZero();
        assertThat(etcd.revision()).isEqualTo(revision);

        LocalCluster.Node learner = etcd.add();
        etcd.etcdctl("member add etcd-3 --learner --peer-urls=" + learner.peerUrl());
        assertThat(findings()).isEmpty();
        learner.start("--initial-cluster-state=existing");
        learner.awaitServing();
        assertThat(findings()).isEmpty();
        assertThat(findingsIn(audit(learner.url() + "," + etcd.node(1).url()))).isEmpty();

        String added = etcd.etcdctl(
                        "member add etcd-4 --peer-urls=" + etcd.add().peerUrl())
                .split(" +", -1)[1];
        assertThat(findings())
                .singleElement(STRING)
                .contains(added + " has never started, so no other member may fail", "[member-down]");
        etcd.etcdctl("member remove " + added);

        etcd.node(2).stop();
        eventually(() -> assertThat(findings())
                .singleElement(STRING)
                .startsWith("warn " + etcd.node(2).url()
                        + " has no connection to the others, so no other member may fail"));

        etcd.node(1).stop();
        eventually(() -> assertThat(findings())
                .singleElement(STRING)
                .startsWith("deny etcd has no quorum")
                .endsWith("[quorum-lost]"));
        assertThat(audit(etcd.node(0).url()).exitCode()).isEqualTo(1);

        etcd.node(0).start();
        eventually(() -> assertThat(findings())
                .singleElement(STRING)
                .contains("accepts connections but does not answer", "[quorum-lost]"));
    }

    @ParameterizedTest
    @MethodSource("builds")
    void theAdviceOnAFullDatabaseClearsTheAlarm(String release, boolean hasTls) throws Exception {
        etcd = new LocalCluster(release, hasTls, folder, "--quota-backend-bytes=8388608").start(3);
        await().atMost(Child.PATIENCE)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> etcd.write("key")
                        && Fixtures.json(etcd.etcdctl("endpoint status -w json"))
                                        .at("/0/Status/dbSize")
                                        .asLong()
                                > 6_800_000);
        assertThat(findings())
                .singleElement(STRING)
                .contains("% of its quota of 8 MiB", "run etcdctl defrag", "[quota-near]");

        await().atMost(Child.PATIENCE).until(() -> !etcd.write("key"));
        String alarm = findings().get(0);
        assertThat(alarm).startsWith("deny the alarm NOSPACE is raised");
        List<String> steps = Pattern.compile("etcdctl (.*?)(,| and| \\[)")
                .matcher(alarm)
                .results()
                .map(step -> step.group(1))
                .toList();
        etcd.etcdctl(steps.get(0));
        assertThat(findings()).anyMatch(finding -> finding.contains("; run etcdctl defrag on one member at a time"));
        steps.stream().skip(1).forEach(etcd::etcdctl);

        assertThat(etcd.write("key")).isTrue();
        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("builds")
    void aSplitAndACorruptMemberAreDenied(String release, boolean hasTls) throws Exception {
        etcd = new LocalCluster(release, hasTls, folder, "--experimental-corrupt-check-time=1s").start(3);
        etcd.etcdctl("put key value");
        LocalCluster.Node odd = etcd.node(2);
        odd.stop();
        etcd.etcdctl("put other value");
        Path database = odd.data.resolve("member/snap/db");
        odd.start();
        odd.awaitServing();
        // Stopping it right away could leave the value in the log alone.
        await().until(() -> Files.readString(database, ISO_8859_1).contains("other"));
        odd.stop();
        Files.writeString(database, Files.readString(database, ISO_8859_1).replace("value", "wrong"), ISO_8859_1);
        odd.start();
        eventually(() ->
                assertThat(findings()).anyMatch(finding -> finding.startsWith("deny the alarm CORRUPT is raised")));

        odd.stop();
        FileSystemUtils.deleteRecursively(odd.data);
        odd.start("--initial-cluster=etcd-2=" + odd.peerUrl());
        odd.awaitServing();
        assertThat(findings())
                .anyMatch(finding -> finding.startsWith("deny the members are not one cluster")
                        && finding.contains("with 1 listed"));

        odd.stop();
        FileSystemUtils.deleteRecursively(odd.data);
        etcd.etcdctl("member remove "
                + etcd.etcdctl("member list")
                        .lines()
                        .filter(line -> line.contains("etcd-2"))
                        .findFirst()
                        .orElseThrow()
                        .split(",", -1)[0]);
        etcd.etcdctl("member add etcd-2 --peer-urls=" + odd.peerUrl());
        odd.start("--initial-cluster=" + etcd.initialCluster(), "--initial-cluster-state=existing");
        odd.awaitServing();
        etcd.etcdctl("alarm disarm");
        eventually(() -> assertThat(findings()).isEmpty());
        assertThat(etcd.etcdctl("get key")).contains("value");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.4.16", "3.5.16"})
    void certificatesAreCheckedAndTheirEndIsAnnounced(String release) throws Exception {
        etcd = new LocalCluster(release, true, folder).start(1);
        String url = etcd.node(0).url();
        assertThat(CommandRun.of("audit", "--endpoints", url).onlyError()).contains("TLS failed", "--cacert");
        assertThat(CommandRun.of("audit", "--endpoints", url, "--cacert", etcd.authority.certificate())
                        .onlyError())
                .endsWith("it wants a client certificate; pass --cert and --key");
        assertThat(audit(url.replace("127.0.0.1", "localhost")).err()).contains("TLS failed");
        assertThat(findingsIn(audit(url.replace("127.0.0.1", "localhost"), "--insecure-skip-tls-verify")))
                .isEmpty();

        etcd.renew(Duration.ofDays(29));
        assertThat(findings())
                .singleElement(STRING)
                .startsWith("warn")
                .contains("port " + etcd.node(0).client, "port " + etcd.node(0).peer, "[certificate-expiring]");
        etcd.renew(Duration.ofDays(-1));
        assertThat(findings()).singleElement(STRING).startsWith("deny").contains("expired at");
        etcd.renew(Duration.ofDays(31));
        assertThat(findings()).isEmpty();
    }

    @Test
    void thePasswordGoesOnlyToTheNamedEndpoints() throws Exception {
        etcd = new LocalCluster("3.5.16", false, folder).start(3);
        assertThat(audit(etcd.node(0).url(), "--user=root:secret").notes()).isEmpty();
        List.of("user add root:secret", "user grant-role root root", "auth enable")
                .forEach(etcd::etcdctl);

        assertThat(audit(etcd.node(0).url(), "--user=root:wrong").notes())
                .singleElement(STRING)
                .contains("authentication failed");
        CommandRun run = audit(etcd.node(0).url(), "--user=root", "--password=secret");
        assertThat(run.json().at("/results/0/state/up").asInt()).isEqualTo(3);
        assertThat(run.out()).doesNotContain("secret", "notes");
        for (LocalCluster.Node node : etcd.nodes) {
            assertThat(IOUtils.toString(URI.create(node.url() + "/metrics"), UTF_8)
                            .lines()
                            .filter(line -> line.startsWith("grpc_server_started_total") && !line.endsWith(" 0"))
                            .map(line -> StringUtils.substringBetween(line, "grpc_method=\"", "\"")))
                    .contains("Status")
                    .doesNotContain("Range", "Txn")
                    .matches(methods -> methods.contains("Authenticate") == (node == etcd.node(0)));
        }
    }

    @Test
    void theVariablesOfEtcdctlFillInForTheFlags() throws Exception {
        etcd = new LocalCluster("3.5.16", true, folder).start(1);
        Map<String, String> variables = new HashMap<>(Map.of(
                "KUBECONFIG",
                folder.resolve("absent").toString(),
                "ETCDCTL_ENDPOINTS",
                "127.0.0.1:" + etcd.node(0).client));
        Stream.of(etcd.clientFlags())
                .map(flag -> flag.substring(2).split("=", 2))
                .forEach(pair -> variables.put("ETCDCTL_" + pair[0].toUpperCase(Locale.ROOT), pair[1]));
        for (List<String> arguments : List.of(List.of("audit"), List.of("audit", "--endpoints"))) {
            try (Child audit = Child.start(
                    Stream.concat(Jar.command(List.of()).stream(), arguments.stream())
                            .toList(),
                    variables,
                    folder)) {
                assertThat(audit.awaitExit(Child.PATIENCE).succeeded())
                        .contains("1/1", "ok")
                        .hasLineCount(3);
            }
        }
    }

    @Test
    void thePolicyAndTheFormatsApply() throws Exception {
        etcd = new LocalCluster("3.5.16", true, folder).start(1);
        etcd.renew(Duration.ofDays(-1));
        Path policy = Files.writeString(
                folder.resolve("policy.yaml"),
                "exceptions: [{namespace: default, name: 127.0.0.1, rules: [certificate-expiring], reason: being retired}]");
        assertThat(audit(etcd.node(0).url(), "--policy=" + policy).exitCode()).isZero();
        assertThat(audit(etcd.node(0).url(), "--profile=warn").exitCode()).isZero();
        for (String format : List.of("text", "sarif", "github", "gitlab", "junit")) {
            CommandRun run =
                    CommandRun.of("audit", "--endpoints", etcd.node(0).url(), etcd.clientFlags(), "-o", format);
            assertThat(run.out()).contains("certificate-expiring");
            assertThat(run.exitCode()).isEqualTo(1);
        }
    }

    private CommandRun audit(String endpoints, String... flags) {
        return CommandRun.of("audit", "--endpoints", endpoints, etcd.clientFlags(), flags, "-o", "json");
    }

    private List<String> findings() {
        return findingsIn(audit(etcd.node(0).url()));
    }

    private static List<String> findingsIn(CommandRun run) {
        assertThat(run.err()).isEmpty();
        return run.json()
                .requiredAt("/results/0/findings")
                .valueStream()
                .map(finding -> finding.get("action").asText() + " "
                        + finding.get("message").asText())
                .toList();
    }

    private static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(check);
    }
}

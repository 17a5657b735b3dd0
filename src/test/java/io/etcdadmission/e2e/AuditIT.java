package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.yaml;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ResourcePath;
import java.io.StringWriter;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.ssl.pem.PemContent;

/** The command audit on a real API server, whose objects no webhook has seen. */
@ExtendWith(KubeTools.class)
class AuditIT {
    private static final int FLEET = 2_000;
    private static final String NAMING = """
            metadata: {name: naming}
            spec:
              secure:
                tls: {autoTLSCert: {externalCASecret: absent}}
                auth: {credentialSecret: {name: root, namespace: prod}}
              template: {persistentVolumeClaimSpec: {storageClassName: fast}}
            """;
    private static final String OWNED = """
            metadata:
              name: owned
              labels: {team: data}
              ownerReferences:
                - {apiVersion: v1, kind: ConfigMap, name: bystander, uid: a}
                - {apiVersion: kstone.tkestack.io/v1alpha2, kind: EtcdCluster, name: parent, uid: b, controller: true}
            spec: {size: 9}
            """;

    @AutoClose
    static ControlPlane plane;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        // The watch cache would go on serving a list that etcd has compacted.
        plane = ControlPlane.start(folder, "--watch-cache=false");
        plane.installCrd();
        OtherCrds.installKstone(plane);
        OtherCrds.install(plane, "aaa.example.com", "{kind: EtcdCluster, plural: etcdclusters}", "v1");
        plane.shell("""
                kubectl create namespace prod
                kubectl create namespace fleet
                kubectl create secret generic root -n prod --from-literal=password=hunter2
                """).succeeded();
        plane.kubectlOn(cluster(NAMING) + "\n" + cluster(OWNED), "create").succeeded();
        plane.kubectlOn(
                        "{apiVersion: kstone.tkestack.io/v1alpha2, kind: EtcdCluster, metadata: {name: parent, namespace: prod}}",
                        "create")
                .succeeded();
        HttpClient http = plane.certificate().trustingClient();
        for (int i = 0; i < FLEET; i++) {
            JsonNode object = cluster(
                    "{metadata: {name: c%d, namespace: fleet}, spec: {size: %d}}".formatted(i, i % 10 == 0 ? 9 : 3));
            HttpRequest create = plane.request("/apis/etcd.tkestack.io/v1alpha1/namespaces/fleet/etcdclusters")
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(object.toString()))
                    .build();
            assertThat(http.send(create, HttpResponse.BodyHandlers.discarding()).statusCode())
                    .isEqualTo(201);
        }
    }

    @Test
    void theWholeFleetIsReportedOnceThoughTheTokenExpires() throws Exception {
        StringWriter compactsAfterTheFirstPage = new StringWriter() {
            @Override
            public void write(char[] text, int offset, int length) {
                if (getBuffer().isEmpty()) {
                    assertDoesNotThrow(plane::compact);
                }
                super.write(text, offset, length);
            }
        };
        CommandRun run = CommandRun.writingTo(
                compactsAfterTheFirstPage, "audit", "--kubeconfig", plane.kubeconfig(), "-n=fleet", "-o=json");
        assertThat(run.json().get("results").findValuesAsText("name").stream().sorted())
                .isEqualTo(IntStream.range(0, FLEET)
                        .mapToObj(i -> "c" + i)
                        .sorted()
                        .toList());
        assertThat(run.json().get("summary"))
                .isEqualTo(
                        yaml(
                                "{checked: 2000, denied: 200, warned: 0, skipped: 0, unread: 0, rules: {size-range: {denied: 200, warned: 0}}}"));
        assertThat(run.exitCode()).isEqualTo(1);
        await().untilAsserted(() -> assertThat(plane.auditLog()).content().contains("\"code\":410"));
    }

    @Test
    void whatIsNamedButAbsentIsReported() {
        CommandRun run = audit("etcd/naming", "-n=prod");
        assertThat(run.denials())
                .singleElement()
                .asString()
                .contains("Secret \"absent\" in namespace \"prod\" does not exist");
        assertThat(run.remarks("findings", "warn"))
                .singleElement()
                .asString()
                .contains("StorageClass \"fast\" does not exist");
    }

    @Test
    void aCaThatTheOperatorCannotSignWithIsReportedWithoutItsContent(@TempDir Path folder) throws Exception {
        TestCertificate pkcs8 = TestCertificate.writeRsaTo(folder);
        byte[] bareKey = PrivateKeyInfo.getInstance(
                        PemContent.load(pkcs8.key()).getPrivateKey().getEncoded())
                .parsePrivateKey()
                .toASN1Primitive()
                .getEncoded();
        Path pkcs1 = TestCertificate.writePem(folder.resolve("rsa.key"), "RSA PRIVATE KEY", bareKey);
        Path der = Files.write(folder.resolve("ca.der"), pkcs8.parsed().getEncoded());
        plane.kubectl("create", "namespace", "signing").succeeded();
        storeWithCa("sound", pkcs8.certificate(), pkcs1);
        storeWithCa("der", der, pkcs1);
        storeWithCa("pkcs8", pkcs8.certificate(), pkcs8.key());

        assertThat(audit("etcd/sound", "-n=signing").exitCode()).isZero();
        assertThat(audit("etcd/der", "-n=signing").denials())
                .singleElement()
                .asString()
                .contains("has no PEM certificate in ca.pem");
        CommandRun run = audit("etcd/pkcs8", "-n=signing");
        assertThat(run.denials()).singleElement().asString().contains("has no PKCS #1 RSA key in ca-key.pem");
        assertThat(run.json().toString())
                .doesNotContain(Files.readAllLines(pkcs8.key()).get(3));
        for (String rule : List.of("secret-invalid", "secret-missing")) {
            Path policy = Files.writeString(folder.resolve("policy.yaml"), "rules: {" + rule + ": ignore}");
            assertThat(audit("-n=signing", "--policy=" + policy).exitCode()).isZero();
        }
    }

    private static void storeWithCa(String name, Path certificate, Path key) throws Exception {
        plane.kubectl(
                        "create",
                        "secret",
                        "generic",
                        name,
                        "-n=signing",
                        "--from-file=ca.pem=" + certificate,
                        "--from-file=ca-key.pem=" + key)
                .succeeded();
        plane.kubectlOn(
                        cluster(
                                "{metadata: {name: %s, namespace: signing}, spec: {secure: {tls: {autoTLSCert: {externalCASecret: %s}}}}}"
                                        .formatted(name, name)),
                        "create")
                .succeeded();
    }

    @Test
    void lookingForASecretFetchesNoContent() {
        try (ApiClient api = ApiClient.of(plane.kubeconfig(), null, false, Fixtures.MAPPER)) {
            assertThat(new ResourcePath("", "v1", "secrets", "prod")
                            .find(api, "root", ResourcePath.METADATA_ONLY)
                            .orElseThrow()
                            .fieldNames())
                    .toIterable()
                    .containsExactlyInAnyOrder("kind", "apiVersion", "metadata");
        }
    }

    @Test
    void whatMayNotBeLookedUpIsNotCheckedAndFailsNothing(@TempDir Path folder) throws Exception {
        String lister = "--kubeconfig=" + plane.kubeconfigOfAccount("lister");
        plane.shell("""
                kubectl create role lister -n prod --verb=list --resource=etcdclusters.etcd.tkestack.io
                kubectl create rolebinding lister -n prod --role=lister --serviceaccount=default:lister
                """).succeeded();
        await().until(() -> audit(lister, "-n=prod").err().isEmpty());

        CommandRun run = audit(lister, "-n=prod", "-l=!team", "--fail-on-warn");
        assertThat(run.notes()).hasSize(4).allMatch(note -> note.contains(" not checked, as you may not "));
        assertThat(run.exitCode()).isZero();

        Path policy = Files.writeString(folder.resolve("policy.yaml"), "rules: {secret-missing: ignore}");
        assertThat(audit(lister, "-n=prod", "-l=!team", "--policy=" + policy).notes())
                .hasSize(2)
                .first()
                .asString()
                .contains("StorageClass");
    }

    @Test
    void theControllingOwnerIsNamedAsKubectlTakesIt() throws Exception {
        CommandRun run = audit("-A", "-l=team=data");
        String owner = run.json().at("/results/0/owner").asText();
        assertThat(run.json().get("results")).hasSize(1);
        assertThat(run.notes()).singleElement().asString().endsWith("kubectl edit -n prod " + owner);
        assertThat(plane.kubectl("get", "-n=prod", owner, "-o=name").succeeded())
                .contains("etcdcluster.kstone.tkestack.io/parent");
    }

    @Test
    void theTypeGoesThroughDiscovery() {
        assertThat(audit("etcdcluster.etcd/owned", "-n=prod").exitCode()).isEqualTo(1);
        assertThat(audit("etcdclusters/owned", "-n=prod").err())
                .contains("but to kubectl \"etcdclusters\" is etcdclusters.aaa.example.com");
        assertThat(audit("deploy").onlyError()).startsWith("\"deploy\" is deployments.apps, which has no rules");
        assertThat(audit("etcd/absent").onlyError()).startsWith("namespace \"default\" has no EtcdCluster \"absent\"");
    }

    @Test
    void nothingToAuditIsAnErrorUnlessAllowed() {
        assertThat(audit().err()).contains("no EtcdCluster is in namespace \"default\"; choose with -n or -A");
        assertThat(audit().exitCode()).isEqualTo(2);
        assertThat(audit("--allow-empty").exitCode()).isZero();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void progressShowsOnATerminalOnly() throws Exception {
        Map<String, String> cluster = Map.of("KUBECONFIG", plane.kubeconfig().toString());
        assertThat(Jar.onTerminal("$EA audit -n fleet > /dev/null", cluster).failed())
                .contains("250 of 2000 audited")
                .endsWith("\r\033[K");
        assertThat(Jar.shell("$EA audit -n fleet > /dev/null", cluster)).isEqualTo(new Child.Result(1, ""));
    }

    @Test
    void thePrintedCommandsMakeTheSafeFixesOnceAndAuditWritesNothing() throws Exception {
        plane.kubectl("create", "namespace", "mend").succeeded();
        ObjectNode workload =
                Fixtures.merged(yaml(Path.of("examples/statefulset.yaml")), yaml("metadata: {namespace: mend}"));
        plane.kubectlOn(workload + "\n" + cluster("""
                metadata: {name: a, namespace: mend}
                spec:
                  version: 3.6.14
                  template:
                    extraArgs: [snapshot-count=5m, "experimental-distributed-tracing-service-name=it's $HOME `é`", enable-distributed-tracing]
                    env: [{name: ETCD_QUOTA_BACKEND_BYTES, value: 4Gi}]
                """), "create").succeeded();
        String stored = plane.kubectl("get", "etcdclusters.etcd.tkestack.io,sts", "-n=mend", "-o=json")
                .succeeded();

        String out = CommandRun.of("audit", "--forms=all", "-n=mend", "--kubeconfig", plane.kubeconfig())
                .out();

        assertThat(plane.kubectl("get", "etcdclusters.etcd.tkestack.io,sts", "-n=mend", "-o=json")
                        .succeeded())
                .isEqualTo(stored);
        List<String> commands =
                out.lines().filter(line -> line.startsWith("  kubectl patch ")).toList();
        assertThat(commands).hasSize(3);
        assertThat(out).contains("# This restarts the pods.");
        for (String command : commands) {
            plane.shell(command).succeeded();
            plane.shell(command).failed();
        }
        assertThat(audit("--forms=all", "-n=mend").denials())
                .singleElement()
                .asString()
                .contains("snapshot-count");
        assertThat(plane.kubectl(
                                "get",
                                "etcdclusters.etcd.tkestack.io/a",
                                "-n=mend",
                                "-o=jsonpath={.spec.template.extraArgs[1]}")
                        .succeeded())
                .isEqualTo("distributed-tracing-service-name=it's $HOME `é`");
    }

    @Test
    void upgradePlansEveryClusterOnceAndEndsWithATable() throws Exception {
        plane.kubectl("create", "namespace", "plan").succeeded();
        String workload = "metadata: {name: %s, namespace: plan, ownerReferences: [%s]}";
        JsonNode set = yaml(Path.of("examples/statefulset.yaml"));
        plane.kubectlOn(
                        Stream.of(
                                        cluster("{metadata: {name: a, namespace: plan}, spec: {version: 3.4.13}}"),
                                        cluster(
                                                "{metadata: {name: b, namespace: plan}, spec: {version: 3.4.13, template: {extraArgs: [debug]}}}"),
                                        Fixtures.merged(set, yaml(workload.formatted("own", ""))),
                                        Fixtures.merged(
                                                set,
                                                yaml(
                                                        workload.formatted(
                                                                "of-a",
                                                                "{apiVersion: etcd.tkestack.io/v1alpha1, kind: EtcdCluster, name: a, uid: a}"))))
                                .map(JsonNode::toString)
                                .collect(joining("\n")),
                        "create")
                .succeeded();

        CommandRun run = CommandRun.of("upgrade", "--to=3.7", "--live", "-n=plan", "--kubeconfig", plane.kubeconfig());

        assertThat(run.out())
                .contains("plan/a (kstone): 3.4.13 -> 3.5.35 -> 3.6.16 -> 3.7.3")
                .endsWith("""
                RELEASE   CLUSTERS  READY  BLOCKED BY
                3.4.13           2      1  debug (1)
                3.6.14           1      0  enable-v2 (1)
                """);
        assertThat(run.exitCode()).isOne();
    }

    private static CommandRun audit(String... arguments) {
        return CommandRun.of("audit", "--forms=kstone", "-o=json", "--kubeconfig", plane.kubeconfig(), arguments);
    }
}

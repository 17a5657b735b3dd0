package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiClient;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives kubectl and this program the same kubeconfig and surroundings, and expects the same of both. */
@ExtendWith(KubeTools.class)
class LikeKubectlIT {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

    @TempDir
    static Path folder;

    @AutoClose
    static ControlPlane plane;

    static TestCertificate clients;

    @BeforeAll
    static void start() throws Exception {
        clients = TestCertificate.writeTo(folder.resolve("clients"));
        plane = ControlPlane.start(folder, "--client-ca-file=" + clients.certificate());
        plane.installCrd();
        OtherCrds.awaitListed(plane, "etcdclusters.etcd.tkestack.io");
    }

    @Test
    void theKubeconfigsAuthorityIsTheOnlyTrustAndTheSystemsStandsInForNone() throws Exception {
        KeyStore roots = KeyStore.getInstance("JKS");
        roots.load(null, null);
        roots.setCertificateEntry("cluster", plane.certificate().parsed());
        try (OutputStream file = Files.newOutputStream(folder.resolve("roots"))) {
            roots.store(file, "unused".toCharArray());
        }
        String bySystem = "export SSL_CERT_FILE=" + plane.certificate().certificate();
        String byJvm = "export JAVA_TOOL_OPTIONS=-Djavax.net.ssl.trustStore=" + folder.resolve("roots");
        String withNone = sound().replace(plane.certificate().caBundle(), "");

        assertBothConnect(
                false, sound().replace(plane.certificate().caBundle(), clients.caBundle()), bySystem + "; " + byJvm);
        assertBothConnect(true, withNone, bySystem);
        assertBothConnect(false, withNone, "");
        assertBothConnect(true, withNone.replace("{server:", "{insecure-skip-tls-verify: true, server:"), "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            corp.test                  | true
            a_b, ::1, *.CORP.test      | true
            api.corp.test:PORT         | true
            *                          | true
            orp.test                   | false
            .api.corp.test             | false
            corp.test:443              | false
            127.0.0.1,127.0.0.0/8      | false
            """)
    void noProxyMatchesAtADotCountsPortsAndResolvesNothing(String noProxy, boolean isExempt) throws Exception {
        assumeMounts();
        String byName = sound().replace("127.0.0.1", "api.corp.test")
                .replace("{server:", "{tls-server-name: 127.0.0.1, server:");

        assertBothConnect(
                isExempt,
                byName,
                "mount --bind %s /etc/hosts; export HTTPS_PROXY=127.0.0.1:%d NO_PROXY='%s'"
                        .formatted(write("127.0.0.1 api.corp.test\n"), Ports.free(), noProxy.replace("PORT", port())));
    }

    @Test
    void aServerNameLeavesTheAddressToTheProxy() throws Exception {
        try (TunnelProxy proxy = new TunnelProxy(Integer.parseInt(port()))) {
            assertBothConnect(
                    true,
                    sound().replace("127.0.0.1", "localhost")
                            .replace(
                                    "{server:",
                                    "{proxy-url: 'http://me:p%40ss@127.0.0.1:" + proxy.port() + "', tls-server-name: "
                                            + HelmRelease.HOST + ", server:"),
                    "");

            assertThat(proxy.heard())
                    .filteredOn(line -> line.matches("(CONNECT|Proxy-Authorization:) .*"))
                    .hasSizeGreaterThanOrEqualTo(4)
                    .containsOnly(
                            "CONNECT localhost:" + port() + " HTTP/1.1", "Proxy-Authorization: Basic bWU6cEBzcw==");
        }
    }

    @Test
    void inAPodTheNamespaceAndTheFallbackAreTheServiceAccounts() throws Exception {
        assumeMounts();
        String pod = """
                mount -t tmpfs none /var/run; mkdir -p %1$s; cd %1$s
                printf team >namespace; printf %2$s >token; cp %3$s ca.crt
                export KUBERNETES_SERVICE_HOST=127.0.0.1 KUBERNETES_SERVICE_PORT=%4$s
                """.formatted(ACCOUNT, plane.token(), plane.certificate().certificate(), port());

        Map.of(
                        "",
                        "team",
                        sound().replace("current-context", "#"),
                        "team",
                        sound(),
                        "team",
                        sound().replace("cluster: test,", "cluster: test, namespace: default,"),
                        "default")
                .forEach((kubeconfig, namespace) -> assertThat(
                                assertDoesNotThrow(() -> run(kubeconfig, pod, "$KUBECTL get etcd; $EA audit"))
                                        .output())
                        .contains(
                                "No resources found in " + namespace + " namespace",
                                "in namespace \"" + namespace + "\""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$OPENSSL ecparam -name prime256v1 -genkey >key; issue",
                "$OPENSSL genpkey -algorithm ed25519 >key; issue",
                "$OPENSSL genrsa -traditional 2048 >key; issue; cat crt key >both; cp both key; cp both crt"
            })
    void everyUsualKeyFileWorks(String script, @TempDir Path keys) throws Exception {
        Jar.shell(
                        """
                cd %s
                issue() { $OPENSSL req -new -key key -subj /CN=me/O=system:masters | $OPENSSL x509 -req -CA %s -CAkey %s -set_serial 1 >crt; }
                """.formatted(keys, clients.certificate(), clients.key()) + script,
                        Map.of("OPENSSL", KubeTools.path("openssl")))
                .succeeded();

        assertBothConnect(
                true,
                plane.kubeconfigFor("{client-certificate: %s/crt, client-key: %s/key}".formatted(keys, keys)),
                "");
    }

    @Test
    void everyPartOfAnImpersonationArrives() throws Exception {
        Path kubeconfig = write(plane.kubeconfigFor("{token: " + plane.token()
                + ", as: zoë, as-uid: '42', as-groups: [a, b c], as-user-extra: {example.org/team%: [x, z]}}"));
        JsonNode byKubectl = Fixtures.json(plane.kubectl("--kubeconfig=" + kubeconfig, "auth", "whoami", "-o=json")
                        .succeeded())
                .get("status");

        try (ApiClient api = ApiClient.of(kubeconfig, null, false, Fixtures.MAPPER)) {
            assertThat(api.call(
                                    "POST",
                                    "/apis/authentication.k8s.io/v1/selfsubjectreviews",
                                    Fixtures.yaml("{}"),
                                    Child.PATIENCE)
                            .get("status"))
                    .isEqualTo(byKubectl);
        }
        assertThat(byKubectl.at("/userInfo/uid").asText()).isEqualTo("42");
        assertThat(byKubectl.at("/userInfo/extra")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPluginIsAskedAgainAfterA401(boolean givesCertificates, @TempDir Path answers) throws Exception {
        for (String name : List.of("stale", "fresh")) {
            TestCertificate pair = name.equals("fresh")
                    ? clients.issue(
                            answers.resolve("pair"), TestCertificate.Subject.client("CN=plugin,O=system:masters"))
                    : clients.issue(answers.resolve("pair"), Duration.ofDays(-2), Duration.ofDays(-1));
            ObjectNode answer =
                    (ObjectNode) Fixtures.yaml("{apiVersion: client.authentication.k8s.io/v1, kind: ExecCredential}");
            answer.putPOJO(
                    "status",
                    givesCertificates
                            ? Map.of(
                                    "clientCertificateData",
                                    Files.readString(pair.certificate()),
                                    "clientKeyData",
                                    Files.readString(pair.key()))
                            : Map.of("token", name.equals("fresh") ? plane.token() : name));
            Files.writeString(answers.resolve(name), answer.toString());
        }
        String kubeconfig =
                plane.kubeconfigFor("{exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never,"
                        + " command: sh, args: [-c, 'cat next; cp fresh next; echo asked >>log']}}");

        String before = "cd " + answers + "; cp stale next; rm -f log";

        // client-go renews them for its next request, which kubectl does not make.
        assertThat(run(kubeconfig, before, "$KUBECTL get --raw /api").failed()).contains("must be logged in");
        assertThat(Files.readAllLines(answers.resolve("log"))).hasSize(2);

        assertThat(run(kubeconfig, before, "$EA resolve po").succeeded()).contains("pods");
        assertThat(Files.readAllLines(answers.resolve("log"))).hasSize(2);
    }

    @Test
    void aRotatedAuthorityIsReadAgain() throws Exception {
        Path authority = write(Files.readString(clients.certificate()));
        String kubeconfig = sound().replace("-data: \"" + plane.certificate().caBundle(), ": \"" + authority);
        try (ApiClient api = ApiClient.of(write(kubeconfig), null, false, Fixtures.MAPPER)) {
            assertThatThrownBy(() -> api.get("/api", Api.JSON)).hasMessageContaining("TLS failed");
            assertBothConnect(false, kubeconfig, "");

            Files.writeString(authority, Files.readString(plane.certificate().certificate()));

            assertThat(api.get("/api", Api.JSON).get("kind").asText()).isEqualTo("APIVersions");
            assertBothConnect(true, kubeconfig, "");
        }
    }

    private static void assertBothConnect(boolean connects, String kubeconfig, String setUp) throws Exception {
        for (String command : List.of("$KUBECTL get --raw /api/v1", "$EA resolve po")) {
            Child.Result result = run(kubeconfig, setUp, command);
            assertThat(result.exitCode() == 0 && result.output().contains("pods"))
                    .as("%s: %s", command, result.output())
                    .isEqualTo(connects);
            assertThat(result.exitCode()).as(result.output()).isLessThan(3);
        }
    }

    /** Mounts happen in a namespace of their own, which ends with the command. */
    private static Child.Result run(String kubeconfig, String setUp, String command) throws Exception {
        return Jar.shell(
                (setUp.contains("mount") ? "unshare -rm " : "") + "sh -ec \"$SCRIPT\"",
                Map.of(
                        "SCRIPT", "unset SSL_CERT_FILE SSL_CERT_DIR\n" + setUp + "\n" + command,
                        "KUBECTL", KubeTools.path("kubectl"),
                        "KUBECACHEDIR", Files.createTempDirectory(folder, "").toString(),
                        "KUBECONFIG", write(kubeconfig).toString()));
    }

    private static void assumeMounts() throws Exception {
        assumeTrue(Jar.shell("unshare -rm true", Map.of()).exitCode() == 0, "this machine allows no mount namespace");
    }

    private static String sound() throws IOException {
        return Files.readString(plane.kubeconfig());
    }

    private static String port() {
        return plane.address().split(":", 2)[1];
    }

    private static Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ""), text);
    }
}

package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** How the packaged jar finds a cluster, and what it says when it cannot use one. */
@ExtendWith(KubeTools.class)
class ClusterAccessIT {
    private static final List<String> COMMANDS =
            List.of("audit -A --forms kstone", "check --forms kstone --live examples/manifests");

    @TempDir
    static Path folder;

    @AutoClose
    static ControlPlane plane;

    static TestCertificate authority;

    @BeforeAll
    static void start() throws Exception {
        authority = TestCertificate.writeTo(folder.resolve("clients"));
        plane = ControlPlane.start(folder, "--client-ca-file=" + authority.certificate());
    }

    @Test
    void noClusterIsOneLine() throws Exception {
        assertOneLine(folder.resolve("absent"), "no cluster is configured; ");
        String closed = "127.0.0.1:" + Ports.free();
        assertOneLine(
                write(plane.kubeconfigFor("{}").replace(plane.address(), closed)),
                "cannot reach the cluster at https://" + closed + ": nothing accepts the connection; ");
    }

    @Test
    void noCrdAndThenNoPermissionAreOneLine() throws Exception {
        assertOneLine(
                plane.kubeconfig(),
                "the cluster does not serve etcdclusters.etcd.tkestack.io in v1alpha1; install the CRD");
        plane.installCrd();
        OtherCrds.awaitListed(plane, "etcdclusters.etcd.tkestack.io");
        assertOneLine(
                plane.kubeconfigOfAccount("stranger"),
                "is forbidden: User \"system:serviceaccount:default:stranger\" cannot ");
        Path impersonating = write(plane.kubeconfigFor("{as: visitor, token: " + plane.token() + "}"));
        assertThat(CommandRun.of("audit", "--kubeconfig", impersonating).onlyError())
                .contains("User \"visitor\" cannot list");
    }

    @Test
    void aKubeconfigThatCannotBeUsedNamesTheCause() throws Exception {
        String sound = Files.readString(plane.kubeconfig());
        assertThat(resolve(sound, "--context=absent").onlyError())
                .startsWith("the kubeconfig has no context \"absent\"");
        assertThat(resolve(sound.replace("current-context", "#")).onlyError()).contains("no current context");
        assertThat(resolve(sound.replace("cluster: test", "cluster: absent")).onlyError())
                .contains("has no cluster with a server");
        assertThat(resolve(sound.replace("}}]\ncontexts", "]\ncontexts")).onlyError())
                .contains("cannot be read")
                .doesNotContain(plane.token());
        assertThat(resolve(plane.kubeconfigFor("{token: wrong}")).onlyError())
                .contains("does not accept your credentials");
        assertThat(resolve(plane.kubeconfigFor("{tokenFile: absent}")).onlyError())
                .contains("absent, which cannot be read");
        assertThat(resolve(plane.kubeconfigFor("{token: \"sec\\nret\"}")).onlyError())
                .contains("stray character")
                .doesNotContain("sec");
        assertThat(resolve("# nothing yet").onlyError()).contains("no current context");
        assertThat(resolve(sound.replace(plane.certificate().caBundle(), authority.caBundle()))
                        .onlyError())
                .contains("TLS failed");
    }

    @Test
    void everyUsualCredentialWorks() throws Exception {
        Files.writeString(folder.resolve("token"), plane.token() + "\n");
        authority.issue(folder.resolve("client"));
        for (String user : List.of(
                "{tokenFile: token}",
                "{token: \"" + plane.token() + "\\n\"}",
                "{auth-provider: {name: oidc, config: {id-token: " + plane.token() + "}}}",
                "{client-certificate: client/tls.crt, client-key: client/tls.key}")) {
            assertThat(Jar.shell(
                                    "$EA resolve po",
                                    Map.of(
                                            "KUBECONFIG",
                                            write(plane.kubeconfigFor(user)).toString()))
                            .succeeded())
                    .as(user)
                    .contains("pods");
        }
    }

    @Test
    void aCredentialPluginGetsWhatKubectlGivesIt() throws Exception {
        Path record = folder.resolve("record");
        String user = plugin("""
                echo a warning >&2
                printf '%%s\\n' "$KUBERNETES_EXEC_INFO" "$REGION" "$@" > %s
                echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}'
                """.formatted(record, plane.token()));
        Path kubeconfig = write(plane.kubeconfigFor(user));
        plane.kubectl("--kubeconfig=" + kubeconfig, "get", "namespaces").succeeded();
        List<String> byKubectl = Files.readAllLines(record);

        assertThat(Jar.shell("$EA resolve po", Map.of("KUBECONFIG", kubeconfig.toString()))
                        .succeeded())
                .contains("a warning", "pods");

        List<String> byUs = Files.readAllLines(record);
        JsonNode expected =
                Fixtures.merged(Fixtures.json(byKubectl.get(0)), Fixtures.yaml("spec: {cluster: {config: null}}"));
        assertThat(Fixtures.json(byUs.get(0))).isEqualTo(expected);
        assertThat(byUs.stream().skip(1)).containsExactly("north", "a b", "$HOME", "");
    }

    @Test
    void aCredentialPluginMayGiveACertificate() throws Exception {
        TestCertificate client = authority.issue(folder.resolve("issued"));
        ObjectNode answer = Fixtures.MAPPER.createObjectNode();
        answer.putObject("status")
                .put("clientCertificateData", Files.readString(client.certificate()))
                .put("clientKeyData", Files.readString(client.key()));
        assertThat(resolve(plane.kubeconfigFor(plugin("cat " + write(answer.toString()))))
                        .out())
                .contains("pods");
    }

    @Test
    void aCredentialPluginThatFailsIsNamed() throws Exception {
        assertThat(resolve(plane.kubeconfigFor(plugin("read -r code"))).onlyError())
                .contains("plugin ", "exited with 1");
        assertThat(resolve(plane.kubeconfigFor(plugin("echo secret"))).onlyError())
                .contains("printed no ExecCredential")
                .doesNotContain("secret");
        assertThat(resolve(plane.kubeconfigFor("{exec: {command: ./absent, installHint: ask IT}}"))
                        .onlyError())
                .endsWith("absent cannot be run; ask IT");
    }

    @Test
    void theCertificateIsHeldToTheStatedServerName() throws Exception {
        String byAnotherName = Files.readString(plane.kubeconfig()).replace("127.0.0.1", "localhost");
        assertThat(resolve(byAnotherName).onlyError()).contains("TLS failed");
        assertThat(resolve(byAnotherName.replace("{server:", "{tls-server-name: " + HelmRelease.HOST + ", server:"))
                        .out())
                .contains("pods");
    }

    @Test
    void aProxyIsAskedForATunnelWithItsCredentials() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            List<String> heard = new CopyOnWriteArrayList<>();
            new Thread(() -> refuseEveryTunnel(proxy, heard)).start();
            String url = "http://me:hunter2@127.0.0.1:" + proxy.getLocalPort();
            String kubeconfig =
                    Files.readString(plane.kubeconfig()).replace("{server:", "{proxy-url: '" + url + "', server:");
            assertThat(Jar.shell(
                                    "$EA resolve po",
                                    Map.of("KUBECONFIG", write(kubeconfig).toString()))
                            .failed())
                    .contains("the proxy")
                    .doesNotContain("hunter2");
            assertThat(heard)
                    .contains(
                            "CONNECT " + plane.address() + " HTTP/1.1", "Proxy-Authorization: Basic bWU6aHVudGVyMg==");
            assertThat(resolve(kubeconfig.replace("http://me", "socks5://me")).onlyError())
                    .startsWith("the proxy is not an http:// URL");
        }
    }

    @Test
    void theEnvironmentsProxyIsUsedUnlessTheHostIsExempt() throws Exception {
        String byName = Files.readString(plane.kubeconfig()).replace("127.0.0.1", HelmRelease.HOST);
        Map<String, String> variables = Map.of(
                "KUBECONFIG", write(byName).toString(),
                "JAVA_TOOL_OPTIONS", "-Djdk.net.hosts.file=" + write("127.0.0.1 " + HelmRelease.HOST),
                "HTTPS_PROXY", "127.0.0.1:" + Ports.free());
        assertThat(Jar.shell("NO_PROXY=other.test $EA resolve po", variables).failed())
                .contains("nothing accepts the connection");
        assertThat(Jar.shell("NO_PROXY='localhost, ::1,a_b,*.svc' $EA resolve po", variables)
                        .succeeded())
                .contains("pods");
    }

    @Test
    void aPluginRunsAgainOnlyOnceItsTokenHasExpired() throws Exception {
        Path runs = folder.resolve("runs");
        IntFunction<String> script = year ->
                "echo >> %s; echo '{\"status\": {\"token\": \"%s\", \"expirationTimestamp\": \"%d-01-01T00:00:00Z\"}}'"
                        .formatted(runs, plane.token(), year);
        assertThat(resolve(plane.kubeconfigFor(plugin(script.apply(2999)))).exitCode())
                .isZero();
        assertThat(Files.readAllLines(runs)).hasSize(1);
        assertThat(resolve(plane.kubeconfigFor(plugin(script.apply(1999)))).exitCode())
                .isZero();
        assertThat(Files.readAllLines(runs)).hasSizeGreaterThan(2);
    }

    @Test
    void theFilesInKubeconfigAreMerged() throws Exception {
        Path first = write("contexts: [{name: mine, context: {cluster: test, user: test}}]\ncurrent-context: mine");
        String files = String.join(
                File.pathSeparator,
                "absent",
                first.toString(),
                plane.kubeconfig().toString());
        assertThat(Jar.shell("cat " + first + " | $EA resolve po", Map.of("KUBECONFIG", files))
                        .succeeded())
                .contains("pods");
    }

    @Test
    void aPodUsesItsServiceAccount() throws Exception {
        // The last two stand in for the files that the kubelet mounts.
        Map<String, String> pod = Map.of(
                "KUBECONFIG",
                "/dev/null",
                "KUBERNETES_SERVICE_HOST",
                "127.0.0.1",
                "KUBERNETES_SERVICE_PORT",
                plane.address().split(":", 2)[1],
                "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN",
                write(plane.token()).toString(),
                "KUBERNETES_CERTS_CA_FILE",
                plane.certificate().certificate().toString());
        assertThat(Jar.shell("$EA resolve po", pod).succeeded()).contains("pods");
    }

    private static void refuseEveryTunnel(ServerSocket proxy, List<String> heard) {
        while (!proxy.isClosed()) {
            try (Socket caller = proxy.accept()) {
                new BufferedReader(new InputStreamReader(caller.getInputStream(), StandardCharsets.UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .forEach(heard::add);
                caller.getOutputStream()
                        .write("HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            } catch (IOException closed) {
                return;
            }
        }
    }

    /** A user whose plugin is this script, named by a relative path. */
    private static String plugin(String script) throws IOException {
        Path file = write("#!/bin/sh\n" + script);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return "{exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, provideClusterInfo: true,"
                + " command: ./" + file.getFileName()
                + ", args: [a b, $HOME, ''], env: [{name: REGION, value: north}]}}";
    }

    private static void assertOneLine(Path kubeconfig, String cause) throws Exception {
        for (String command : COMMANDS) {
            Child.Result result = Jar.shell("$EA " + command, Map.of("KUBECONFIG", kubeconfig.toString()));
            assertThat(result.output())
                    .startsWith("etcd-admission: ")
                    .contains(cause)
                    .hasLineCount(1);
            assertThat(result.exitCode()).isEqualTo(2);
        }
    }

    private static CommandRun resolve(String kubeconfig, String... flags) throws IOException {
        return CommandRun.of("resolve", "po", "--kubeconfig", write(kubeconfig), flags);
    }

    private static Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ""), text);
    }
}

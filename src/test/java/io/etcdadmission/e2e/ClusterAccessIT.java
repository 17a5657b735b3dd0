package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** How the packaged jar finds a cluster, and what it says when it cannot use one. */
@ExtendWith(KubeTools.class)
class ClusterAccessIT {
    private static final List<String> COMMANDS = List.of("audit -A", "check --live examples/manifests");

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
        String closed = "127.0.0.1:" + Child.freePort();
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
                .contains("tokenFile");
        assertThat(resolve(sound.replace(plane.certificate().caBundle(), authority.caBundle()))
                        .onlyError())
                .contains("TLS failed");
    }

    @Test
    void everyUsualCredentialWorks() throws Exception {
        Files.writeString(folder.resolve("token"), plane.token() + "\n");
        Files.writeString(folder.resolve("credential.json"), """
                {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}
                """.formatted(plane.token()));
        authority.issue(folder.resolve("client"));
        for (String user : List.of(
                "{tokenFile: token}",
                "{client-certificate: client/tls.crt, client-key: client/tls.key}",
                "{exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: cat, args: ['"
                        + folder.resolve("credential.json") + "']}}")) {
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
    void theFilesInKubeconfigAreMerged() throws Exception {
        Path first = write("{contexts: [{name: mine, context: {cluster: test, user: test}}], current-context: mine}");
        String files = String.join(
                File.pathSeparator,
                "absent",
                first.toString(),
                plane.kubeconfig().toString());
        assertThat(Jar.shell("$EA resolve po", Map.of("KUBECONFIG", files)).succeeded())
                .contains("pods");
    }

    @Test
    void aPodUsesItsServiceAccount() throws Exception {
        // The last two stand in for the files that the kubelet mounts.
        Map<String, String> pod = Map.of(
                "KUBECONFIG", folder.resolve("absent").toString(),
                "KUBERNETES_SERVICE_HOST", "127.0.0.1",
                "KUBERNETES_SERVICE_PORT", plane.address().split(":", 2)[1],
                "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", write(plane.token()).toString(),
                "KUBERNETES_CERTS_CA_FILE", plane.certificate().certificate().toString());
        assertThat(Jar.shell("$EA resolve po", pod).succeeded()).contains("pods");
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
        return CommandRun.of(
                Stream.concat(Stream.of("resolve", "po", "--kubeconfig", write(kubeconfig)), Stream.of(flags))
                        .toArray());
    }

    private static Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ""), text);
    }
}

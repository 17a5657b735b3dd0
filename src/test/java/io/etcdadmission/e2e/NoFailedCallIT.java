package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Two replicas of the chart behind its Service, while a real API server calls them without a pause. */
@ExtendWith(KubeTools.class)
class NoFailedCallIT {
    private static final String RENEWALS = "etcd_admission_certificate_renewals_total{result=\"%s\"}";

    @TempDir
    Path folder;

    @AutoClose
    ControlPlane plane;

    @AutoClose
    ServiceProxy service;

    @AutoClose
    WebhookProcess leaving;

    @AutoClose
    WebhookProcess staying;

    @AutoClose
    final Callers callers = new Callers();

    TestCertificate authority;
    HelmRelease release;
    SecretVolume volume;

    @BeforeEach
    void installTwoReplicas() throws Exception {
        plane = ControlPlane.start(folder);
        plane.installCrd();
        service = new ServiceProxy();
        authority = TestCertificate.writeTo(folder.resolve("ca"));
        release = new HelmRelease(plane, folder);
        storeSecret(authority.issue(folder.resolve("first")));
        release.helm("install", """
                certificate: {mode: existingSecret, existingSecret: {name: ours}}
                service: {port: %d}
                webhook: {timeoutSeconds: 30}
                shutdownDelaySeconds: 6
                """.formatted(service.port())).succeeded();
        release.routeServiceToLoopback();
        volume = release.mountSecret();
        leaving = release.startPod(volume, "--port=0", "--metrics-port=0");
        staying = release.startPod(volume, "--port=0", "--metrics-port=0");
    }

    @Test
    void throughThreeRenewalsABrokenOneAndTheEndOfAReplica() throws Exception {
        // The API server's connections stick to the replica that will leave.
        service.routeTo(leaving);
        startCallers();
        service.routeTo(leaving, staying);

        TestCertificate renewed = null;
        for (int i = 1; i <= 3; i++) {
            renewed = authority.issue(folder.resolve("renewal-" + i), Duration.ofHours(-1), Duration.ofDays(i + 1));
            renew(renewed);
            Certificate expected = renewed.parsed();
            for (WebhookProcess replica : List.of(leaving, staying)) {
                replica.process().awaitUntil(() -> servedBy(replica).equals(expected));
            }
            callers.awaitMoreCalls();
        }

        renew(new TestCertificate(authority.issue(folder.resolve("broken")).certificate(), renewed.key()));
        for (WebhookProcess replica : List.of(leaving, staying)) {
            replica.process().awaitUntil(() -> replica.process().output().contains("certificate not renewed"));
            assertThat(servedBy(replica)).isEqualTo(renewed.parsed());
            assertThat(replica.metric(RENEWALS.formatted("loaded"))).isEqualTo(3);
            assertThat(replica.metric(RENEWALS.formatted("failed"))).isEqualTo(1);
            assertThat(replica.metric("etcd_admission_certificate_expiry_timestamp_seconds"))
                    .isEqualTo(
                            (double) renewed.parsed().getNotAfter().toInstant().getEpochSecond());
        }
        callers.awaitMoreCalls();

        assertThat(leaving.metric("etcd_admission_reviews_total{hook=\"mutating\""))
                .isPositive();
        leaving.process().terminate();
        // The Service learns late that a pod is leaving.
        callers.awaitMoreCalls();
        service.routeTo(staying);
        assertThat(leaving.process().awaitExit(Duration.ofMinutes(1)).exitCode())
                .isEqualTo(128 + 15);
        callers.awaitMoreCalls();

        callers.close();
        assertThat(callers.failures()).isEmpty();
        assertThat(staying.metric("etcd_admission_reviews_total{hook=\"mutating\""))
                .isPositive();
        System.out.println("No failure in " + callers.calls() + " calls");
    }

    private void startCallers() throws Exception {
        HttpClient apiServer = plane.certificate().trustingClient();
        HttpRequest sound = dryRun("spec: {provider: null}");
        HttpRequest faulty = dryRun("spec: {size: 9}");
        plane.awaitBothHooks(leaving);
        for (int i = 0; i < 2; i++) {
            callers.start(() -> assertAnswer(apiServer.send(sound, BodyHandlers.ofString()), 201, "TApp"));
        }
        callers.start(() -> assertAnswer(apiServer.send(faulty, BodyHandlers.ofString()), 422, "[size-range]"));
        // A kept-alive connection would not notice a certificate that fails, so one caller shakes hands every time.
        callers.start(() -> {
            try (RawConnection fresh = connect(URI.create("https://127.0.0.1:" + service.port()))) {
                assertThat(fresh.send(RawConnection.REQUEST).readAnswer()).contains("\"allowed\":true");
            }
        });
        callers.awaitMoreCalls();
    }

    private HttpRequest dryRun(String mergePatch) {
        String object = cluster("metadata: {namespace: default}\n" + mergePatch).toString();
        return plane.request("/apis/etcd.tkestack.io/v1alpha1/namespaces/default/etcdclusters?dryRun=All")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(object))
                .build();
    }

    private static void assertAnswer(HttpResponse<String> response, int status, String text) {
        assertThat(response.body()).contains(text);
        assertThat(response.statusCode()).isEqualTo(status);
    }

    private void renew(TestCertificate pair) throws Exception {
        storeSecret(pair);
        volume.update(release.secret());
    }

    private void storeSecret(TestCertificate pair) throws Exception {
        String manifest = plane.kubectl(
                        "create",
                        "secret",
                        "generic",
                        "ours",
                        "--from-file=tls.crt=" + pair.certificate(),
                        "--from-file=tls.key=" + pair.key(),
                        "--from-file=ca.crt=" + authority.certificate(),
                        "--dry-run=client",
                        "-o=json")
                .succeeded();
        plane.kubectlOn(manifest, "apply", "-n", HelmRelease.NAMESPACE).succeeded();
    }

    private Certificate servedBy(WebhookProcess replica) throws Exception {
        try (RawConnection connection = connect(replica.url())) {
            return connection.serversCertificate();
        }
    }

    // A new context has no session to resume.
    private RawConnection connect(URI server) throws Exception {
        return new RawConnection(authority.trustingContext().getSocketFactory(), server);
    }
}

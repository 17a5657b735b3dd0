package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.e2e.TestCertificate.Subject;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;

/** The chart with the extension API on, behind a kube-apiserver that has a front proxy's certificate. */
final class Aggregation implements AutoCloseable {
    static final String GROUP = "/apis/admission.etcd.tkestack.io/v1alpha1";
    static final String API_SERVICE = "v1alpha1.admission.etcd.tkestack.io";
    static final String PROXY_NAME = "CN=front-proxy-client";

    final TestCertificate proxyAuthority;
    final TestCertificate proxy;
    final ControlPlane plane;
    final HelmRelease release;
    final String values;
    final SecretVolume volume;
    WebhookProcess pod;

    /** Installs the chart, without the CRD, and starts no pod yet. */
    Aggregation(Path folder) throws Exception {
        this(folder, "");
    }

    Aggregation(Path folder, String moreValues) throws Exception {
        proxyAuthority = TestCertificate.writeTo(folder.resolve("proxy-ca"));
        proxy = proxyAuthority.issue(folder.resolve("proxy"), Subject.client(PROXY_NAME));
        plane = planeWith(folder, proxyAuthority, proxy);
        release = new HelmRelease(plane, folder);
        values = HelmRelease.loopbackValues().replace("install: true", "install: false")
                + "extensionApi: {enabled: true}\n" + moreValues;
        release.helm("install", values).succeeded();
        release.routeServiceToLoopback();
        volume = release.mountSecret();
    }

    static ControlPlane planeWith(Path folder, TestCertificate proxyAuthority, TestCertificate proxy) throws Exception {
        return ControlPlane.start(
                folder,
                "--requestheader-client-ca-file=" + proxyAuthority.certificate(),
                "--requestheader-allowed-names=front-proxy-client",
                "--requestheader-username-headers=X-Remote-User",
                "--requestheader-group-headers=X-Remote-Group",
                "--requestheader-extra-headers-prefix=X-Remote-Extra-",
                "--proxy-client-cert-file=" + proxy.certificate(),
                "--proxy-client-key-file=" + proxy.key());
    }

    void startPod() throws Exception {
        pod = release.startPod(volume);
        awaitAvailable("True");
    }

    /** A change to the APIService makes the aggregator look at once, where it would wait for up to 30 s. */
    void awaitAvailable(String status) {
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectl(
                                "annotate",
                                "apiservice",
                                API_SERVICE,
                                "--overwrite",
                                "looked=" + System.nanoTime(),
                                "-o=jsonpath={.status.conditions[0].status}")
                        .output()
                        .equals(status));
    }

    /** For calling the pod directly, with a client certificate unless that is null. */
    HttpClient client(TestCertificate own) throws Exception {
        TestCertificate authority = new TestCertificate(volume.folder().resolve("ca.crt"), null);
        SSLParameters parameters = new SSLParameters();
        // The JDK then looks for this name in the certificate, which has no address.
        parameters.setServerNames(List.of(new SNIHostName(HelmRelease.HOST)));
        return HttpClient.newBuilder()
                .sslContext(authority.trustingContext(own == null ? new KeyManager[0] : own.keyManagers()))
                .sslParameters(parameters)
                .build();
    }

    HttpRequest.Builder request(String path, String user, String... groups) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(pod.url().resolve(path)).header("X-Remote-User", user);
        Stream.of(groups).forEach(group -> request.header("X-Remote-Group", group));
        return request;
    }

    /** The code, then a Status's reason and message, or else the body. */
    static String answer(HttpClient client, HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        JsonNode status = response.body().startsWith("{\"kind\":\"Status\"") ? json(response.body()) : null;
        return response.statusCode() + " "
                + (status == null
                        ? response.body()
                        : status.get("reason").asText() + ": "
                                + status.get("message").asText());
    }

    void assertTheWebhookServes(HttpClient client) throws Exception {
        assertThat(answer(client, HttpRequest.newBuilder(pod.url().resolve("/readyz"))))
                .isEqualTo("200 ok");
        assertThat(answer(client, hook("/mutating-etcd", "create-defaulted.json")))
                .startsWith("200")
                .contains("JSONPatch");
        assertThat(answer(client, hook("/validating-etcd", "create-denied.json")))
                .startsWith("200")
                .contains("[size-range]");
    }

    private HttpRequest.Builder hook(String path, String example) throws IOException {
        return HttpRequest.newBuilder(pod.url().resolve(path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofFile(Path.of("examples/reviews", example)));
    }

    @Override
    public void close() {
        if (pod != null) {
            pod.close();
        }
        plane.close();
    }
}

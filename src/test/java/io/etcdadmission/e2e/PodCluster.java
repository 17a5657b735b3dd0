package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** The cluster with a real node that {@code src/test/pods/run} has started around this JVM. */
final class PodCluster {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private PodCluster() {}

    /** Runs a script with kubectl and helm. Outside those namespaces it fails, as it could reach a real cluster. */
    static Child.Result shell(String script) throws IOException, InterruptedException {
        assertThat(System.getenv("REAL_PODS"))
                .as("started by src/test/pods/run")
                .isEqualTo("true");
        try (Child shell = start(script)) {
            return shell.awaitExit(PATIENCE.multipliedBy(2));
        }
    }

    @FormatMethod
    static String run(String script, Object... values) throws IOException, InterruptedException {
        return shell(script.formatted(values)).succeeded().strip();
    }

    static Child.Result apply(Object manifest) throws IOException, InterruptedException {
        return shell("kubectl apply -f - <<'END'\n" + manifest + "\nEND");
    }

    /** Installs or upgrades a chart with one of the built images, and waits for its pods. */
    static void install(Object chart, String imageTag, String flags) throws IOException, InterruptedException {
        run(
                "helm upgrade --install %s %s -n %s --create-namespace --wait --timeout 8m --set crd.install=true"
                        + " --set image.repository=localhost/etcd-admission,image.tag=%s %s",
                HelmRelease.NAME, chart, HelmRelease.NAMESPACE, imageTag, flags);
    }

    /** Opens the API on a port of loopback, for more calls than kubectl could start. */
    static Child proxy(int port) throws IOException {
        Child proxy = start("exec kubectl proxy --port=" + port);
        proxy.awaitUntil(() -> proxy.output().contains("Starting to serve"));
        return proxy;
    }

    static ConditionFactory patiently() {
        return await().atMost(PATIENCE).pollInterval(Duration.ofSeconds(1));
    }

    static Child start(String script) throws IOException {
        Map<String, String> variables =
                Map.of("KUBECONFIG", System.getenv("KUBECONFIG"), "KUBECACHEDIR", System.getenv("KUBECACHEDIR"));
        return Child.start(List.of("sh", "-ec", script), variables, Path.of(""));
    }
}

package io.etcdadmission.e2e;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A control plane with its controllers, some nodes, and the chart with its defaults, whose two replicas have only the chart's rights. */
final class GuardedPlane implements AutoCloseable {
    final ControlPlane plane;
    final HelmRelease release;
    final List<WebhookProcess> replicas = new ArrayList<>();
    private final ServiceProxy service = new ServiceProxy();

    GuardedPlane(Path folder) throws Exception {
        plane = ControlPlane.start(folder);
        plane.startControllers("statefulset", "garbagecollector", "namespace", "serviceaccount", "pvc-protection");
        for (int i = 0; i < 7; i++) {
            plane.kubectlOn("{apiVersion: v1, kind: Node, metadata: {name: node-" + i + "}}", "create")
                    .succeeded();
        }
        release = new HelmRelease(plane, folder);
        release.helm("install", "{crd: {install: true}, service: {port: %d}}".formatted(service.port()))
                .succeeded();
        release.routeServiceToLoopback();
        SecretVolume volume = release.mountSecret();
        for (int i = 0; i < 2; i++) {
            replicas.add(release.startPod(volume, "--port=0", "--metrics-port=0"));
        }
        service.routeTo(replicas.toArray(WebhookProcess[]::new));
        plane.awaitBothHooks(replicas.get(0));
    }

    double metric(String start) throws IOException {
        return replicas.get(0).metric(start) + replicas.get(1).metric(start);
    }

    String log() {
        return replicas.get(0).process().output() + replicas.get(1).process().output();
    }

    @Override
    public void close() throws IOException {
        replicas.forEach(WebhookProcess::close);
        service.close();
        plane.close();
    }
}

package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.cli.serve.AggregatedClusters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The sandbox's registration behind a real aggregator, where there is no CRD, with the controllers that delete. */
@ExtendWith(KubeTools.class)
class AggregatedClustersIT {
    @AutoClose
    private static ControlPlane plane;

    @AutoClose
    private static Child server;

    private static Child controllers;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        TestCertificate proxyAuthority = TestCertificate.writeTo(folder.resolve("proxy-ca"));
        plane = Aggregation.planeWith(
                folder,
                proxyAuthority,
                proxyAuthority.issue(folder.resolve("proxy"), TestCertificate.Subject.client(Aggregation.PROXY_NAME)));
        TestCertificate serving = TestCertificate.writeTo(folder.resolve("serving"));
        int port = Ports.free();
        List<String> command = new ArrayList<>(List.of(
                Jar.JAVA.toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                AggregatedClusters.class.getName(),
                plane.etcd().url(),
                plane.kubeconfig().toString(),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--metrics-port=0"));
        command.addAll(serving.flags());
        server = Child.start(command);
        server.awaitUntil(() -> server.output().contains("serving"));
        plane.kubectlOn("""
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: %2$s}}
                ---
                {apiVersion: v1, kind: Service, metadata: {name: %1$s, namespace: %2$s}, spec: {type: ExternalName, externalName: localhost}}
                ---
                apiVersion: apiregistration.k8s.io/v1
                kind: APIService
                metadata: {name: v1alpha1.etcd.tkestack.io}
                spec: {group: etcd.tkestack.io, version: v1alpha1, groupPriorityMinimum: 100, versionPriority: 10,
                  service: {name: %1$s, namespace: %2$s, port: %3$d}, caBundle: "%4$s"}
                """.formatted(HelmRelease.NAME, HelmRelease.NAMESPACE, port, serving.caBundle()), "create")
                .succeeded();
        server.awaitUntil(() -> plane.kubectl("explain", "etcd.spec").exitCode() == 0);
        controllers = plane.startControllers("namespace", "garbagecollector");
    }

    @Test
    void kubectlWorksAsOnTheCrdUnderTheClustersRoles() throws Exception {
        assertThat(plane.kubectl("get", "crd").succeeded()).contains("No resources");
        assertThat(plane.kubectl("apply", "-f", "examples/manifests/denied.yaml")
                        .failed())
                .contains("* spec.size: 9 is outside 1 to 7");
        assertThat(plane.shell("""
                kubectl apply -f examples/manifests/minimal.yaml
                kubectl scale etcd scratch --replicas 5
                kubectl patch etcd scratch --subresource status --type merge -p '{"status":{"phase":"Running"}}'
                kubectl get etcd scratch
                kubectl get etcd scratch --subresource report
                """).succeeded())
                .contains("Warning: spec.secure.tls", "WORST-RULE")
                .containsPattern("scratch +5 +Running");
        assertThat(plane.kubectl("delete", "etcd", "scratch", "--as=nobody").failed())
                .contains("Forbidden");
        plane.kubectl("delete", "etcd", "scratch").succeeded();
    }

    @Test
    void deletingANamespaceRemovesItsObjectsAndFinishes() throws Exception {
        for (String namespace : List.of("doomed", "doomed-not")) {
            plane.kubectl("create", "namespace", namespace).succeeded();
            create("{name: plain, namespace: %s}".formatted(namespace));
        }
        create("{name: held, namespace: doomed, finalizers: [example.com/backup]}");
        plane.kubectl("delete", "namespace", "doomed", "--wait=false").succeeded();
        controllers.awaitUntil(() -> plane.kubectl("get", "namespace", "doomed", "-o=json")
                .succeeded()
                .contains("example.com/backup in 1 resource"));
        assertThat(plane.kubectl("get", "etcd", "-n=doomed", "-o=name")
                        .succeeded()
                        .lines())
                .containsExactly("etcdcluster.etcd.tkestack.io/held");

        plane.kubectl("patch", "etcd", "held", "-n=doomed", "--type=merge", "-p={\"metadata\":{\"finalizers\":null}}")
                .succeeded();
        plane.kubectl("wait", "namespace/doomed", "--for=delete", "--timeout=100s")
                .succeeded();
        assertThat(plane.kubectl("get", "etcd", "-A", "-o=jsonpath={..namespace}")
                        .succeeded()
                        .split(" ", -1))
                .contains("doomed-not")
                .doesNotContain("doomed");
    }

    @Test
    void theGarbageCollectorFollowsOwnersBothWays() throws Exception {
        String owner = create("{name: owner, namespace: default}");
        plane.kubectlOn(
                        yaml(
                                "{apiVersion: v1, kind: ConfigMap, metadata: {name: middle, ownerReferences: [{apiVersion: etcd.tkestack.io/v1alpha1, kind: EtcdCluster, name: owner, uid: '%s'}]}}"
                                        .formatted(owner)),
                        "create")
                .succeeded();
        String middle = plane.kubectl("get", "configmap", "middle", "-o=jsonpath={.metadata.uid}")
                .succeeded();
        create(
                "{name: dependent, namespace: default, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: middle, uid: '%s'}]}"
                        .formatted(middle));

        plane.kubectl("delete", "etcd", "owner", "--cascade=foreground", "--timeout=100s")
                .succeeded();
        controllers.awaitUntil(
                () -> plane.kubectl("get", "etcd", "dependent").output().contains("NotFound"));
        assertThat(controllers.output()).doesNotContainPattern("(?m)^[EW]\\d.*(?i:etcdcluster|tkestack)");
    }

    /** Returns its uid. */
    private static String create(String metadata) throws Exception {
        return plane.kubectlOn(Fixtures.cluster("metadata: " + metadata), "create", "-o=jsonpath={.metadata.uid}")
                .succeeded();
    }
}

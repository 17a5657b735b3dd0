package io.etcdadmission.e2e;

import static io.etcdadmission.e2e.PodCluster.apply;
import static io.etcdadmission.e2e.PodCluster.patiently;
import static io.etcdadmission.e2e.PodCluster.run;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A namespace with volumes, in which a test runs a real etcd from {@code src/test/pods/etcd.yaml}. */
final class EtcdPods implements AutoCloseable {
    final String namespace = "etcd-" + UUID.randomUUID().toString().substring(0, 8);
    final String manifest;
    private Writer writer;

    EtcdPods() throws Exception {
        run("kubectl create namespace %s", namespace);
        for (int i = 0; i < 5; i++) {
            addVolume(i);
        }
        manifest = Files.readString(Path.of("src/test/pods/etcd.yaml")).replace("NAMESPACE", namespace);
    }

    /** A new and empty volume for this member's claim. */
    void addVolume(int member) throws Exception {
        apply("""
      apiVersion: v1
      kind: PersistentVolume
      metadata: {name: %3$s}
      spec:
        accessModes: [ReadWriteOnce]
        capacity: {storage: 8Gi}
        claimRef: {namespace: %1$s, name: data-etcd-%2$d}
        hostPath: {path: /var/claims/%3$s, type: DirectoryOrCreate}
      """.formatted(namespace, member, UUID.randomUUID())).succeeded();
    }

    /** The manifest with this many pods, all of which {@code initial-cluster} lists. */
    String ofSize(int members) {
        return ofSize(manifest, members);
    }

    static String ofSize(String manifest, int members) {
        return manifest.replace("replicas: 3", "replicas: " + members)
                .replaceFirst(
                        "--initial-cluster=.*",
                        IntStream.range(0, members)
                                .mapToObj(i -> "etcd-%d=http://etcd-%1$d.etcd:2380".formatted(i))
                                .collect(joining(",", "--initial-cluster=", "")));
    }

    void start(String first) throws Exception {
        rollOut(first);
        etcdctl(0, "put key value");
    }

    void rollOut(String changed) throws Exception {
        apply(changed).succeeded();
        awaitRollout();
    }

    /** Sees the change denied by this rule, and makes it with a waiver. */
    void force(String rule, String changed) throws Exception {
        assertThat(apply(changed).failed()).contains("[" + rule + "]");
        apply(changed.replace("annotations: {}", "annotations: {admission.etcd.tkestack.io/waive: " + rule + "}"))
                .succeeded();
    }

    void awaitRollout() throws Exception {
        kubectl("rollout status statefulset/etcd --timeout=8m");
    }

    void awaitCrash(int member, String lastWords) {
        patiently()
                .untilAsserted(() ->
                        assertThat(kubectl("logs --previous etcd-" + member)).contains(lastWords));
    }

    /** Waits until the kubelet has said this of a pod three times. */
    void awaitEvents(int member, String text) {
        patiently()
                .untilAsserted(() -> assertThat(kubectl("get events --field-selector involvedObject.name=etcd-" + member
                                + " -o 'jsonpath={range .items[?(@.count>2)]}{.message}{end}'"))
                        .contains(text));
    }

    String kubectl(String command) throws Exception {
        return tryKubectl(command).succeeded().strip();
    }

    Child.Result tryKubectl(String command) throws Exception {
        return PodCluster.shell("kubectl -n " + namespace + " " + command);
    }

    /** Tries again until it works, as etcd refuses a change of its members for some seconds after one has started. */
    String etcdctl(int member, String command) {
        return patiently()
                .until(() -> tryEtcdctl(member, command), result -> result.exitCode() == 0)
                .succeeded()
                .strip();
    }

    Child.Result tryEtcdctl(int member, String command) throws Exception {
        return PodCluster.shell(
                "etcdctl --endpoints=$(kubectl -n %s get pod etcd-%d -o jsonpath={.status.podIP}):2379 %s"
                        .formatted(namespace, member, command));
    }

    String idOf(int member) {
        return etcdctl(0, "member list")
                .lines()
                .filter(line -> line.contains("//etcd-" + member + "."))
                .findFirst()
                .orElseThrow()
                .split(",", -1)[0];
    }

    void keepWriting() throws Exception {
        kubectl("expose service etcd --name=clients --port=2379");
        writer = new Writer(kubectl("get service clients -o jsonpath={.spec.clusterIP}"));
    }

    void assertEachMemberHasEveryWrite(int members) {
        assertEachMemberHasEveryWrite(0, members);
    }

    void assertEachMemberHasEveryWrite(int first, int members) {
        List<String> written = writer.finish();
        assertThat(etcdctl(first, "member list").lines()).hasSize(members);
        for (int i = first; i < members; i++) {
            assertThat(etcdctl(i, "get --prefix --keys-only ''").lines())
                    .contains("key")
                    .containsAll(written);
        }
        System.out.println("All " + (members - first) + " members have the " + written.size() + " acknowledged writes");
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
        try {
            run("kubectl delete namespace --wait=false %s", namespace);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

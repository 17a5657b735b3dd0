package io.etcdadmission.source.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.etcd.Flag;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Generates a cluster of any form whose settings mix sound ones with the mistakes that people make. */
final class FaultyClusters {
    private static final List<String> SOUND = List.of(
            "max-snapshots=7", "strict-reconfig-check=true", "metrics=extensive", "initial-election-tick-advance=true");
    private static final List<String> FAULTY = List.of("""
            quota-backend-bytes=8Gi quota-backend-bytes=4GB max-request-bytes=2Mi heartbeat-interval=100ms
            heartbeat-interval=500ms election-timeout=5s election-timeout=100 snapshot-count=5m snapshot-count=10k pre-vote=yes
            auto-compaction-retention=7d log-level=WARNING max-txn-opps=256 max-wals=many enable-v2=false enable-v2=true
            proxy=off logger=capnslog debug=true log-output=stderr grpc-keepalive-timeout=1min
            experimental-compaction-batch-limit=500 experimental-corrupt-check-time=5m experimental-initial-corrupt-check=true
            experimental-enable-lease-checkpoint=true experimental-enable-lease-checkpoint-persist=true
            experimental-compact-hash-check-enabled=false feature-gates=StopGRPCServiceOnDefrag=true
            backend-bbolt-freelist-type=map experimental-backend-bbolt-freelist-type=map""".split("\\s+", -1));

    /** How a form writes one setting. */
    private enum Shape {
        ENTRY,
        FLAG,
        VARIABLE,
        NAMED,
        MEMBER
    }

    private record Template(Shape shape, String settings, String yaml) {}

    private static final String KSTONE = """
            {apiVersion: etcd.tkestack.io/v1alpha1, kind: EtcdCluster, metadata: {name: orders}, spec: {size: 3, version: VERSION,
              template: {persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 40Gi}}}}}}""";
    private static final String WORKLOAD = """
            {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: etcd}, spec: {volumeClaimTemplates: [{metadata: {name: data}}],
              template: {spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:vVERSION", command: [etcd, --data-dir=/data],
                volumeMounts: [{name: data, mountPath: /data}]}]}}}}""";
    private static final List<Template> TEMPLATES = List.of(
            new Template(Shape.ENTRY, "/spec/template/extraArgs", KSTONE),
            new Template(Shape.VARIABLE, "/spec/template/env", KSTONE),
            new Template(
                    Shape.ENTRY,
                    "/spec/template/extraArgs",
                    "{apiVersion: etcd.tkestack.io/v1alpha1, kind: EtcdCluster, metadata: {name: a}, spec: {size: 3, version: VERSION}}"),
            new Template(
                    Shape.FLAG,
                    "/spec/etcdOptions",
                    "{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, metadata: {name: a}, spec: {size: 3, version: vVERSION}}"),
            new Template(Shape.FLAG, "/spec/template/spec/containers/0/args", WORKLOAD),
            new Template(Shape.VARIABLE, "/spec/template/spec/containers/0/env", WORKLOAD),
            new Template(
                    Shape.NAMED,
                    "/etcd/local/extraArgs",
                    "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration}"),
            new Template(
                    Shape.MEMBER,
                    "/etcd/local/extraArgs",
                    "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration}"),
            new Template(
                    Shape.MEMBER,
                    "",
                    "{name: default, data-dir: /data, listen-peer-urls: 'http://localhost:2380', initial-cluster-token: a, initial-cluster-state: new}"),
            new Template(Shape.ENTRY, "/etcd-arg", "{cluster-init: true}"),
            new Template(
                    Shape.MEMBER, "/cluster/etcd/extraArgs", "{version: v1alpha1, machine: {type: controlplane}}"));

    final String version;
    /** The nodes of the faulty settings. */
    final Set<JsonNode> faulty = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Random random;

    FaultyClusters(Random random) {
        this.random = random;
        version = pick(List.of("3.4.45", "3.5.33", "3.6.14", "3.7.1"));
    }

    ObjectNode next() {
        Template template = pick(TEMPLATES);
        ObjectNode cluster = (ObjectNode) Fixtures.yaml(template.yaml.replace("VERSION", version));
        Map<String, String> settings = new LinkedHashMap<>();
        for (int count = 1 + random.nextInt(6); count > 0; count--) {
            String setting = pick(random.nextInt(3) == 0 ? SOUND : FAULTY);
            settings.put(setting.split("=", 2)[0], setting);
        }
        settings.values().forEach(setting -> add(cluster, template, setting));
        return cluster;
    }

    private void add(ObjectNode cluster, Template template, String setting) {
        String name = setting.split("=", 2)[0];
        String value = setting.split("=", 2)[1];
        boolean isSound = SOUND.contains(setting);
        ArrayNode added = cluster.arrayNode();
        switch (template.shape) {
            case ENTRY -> added.add(pick(List.of("", "--")) + setting);
            case FLAG ->
                (isSound
                                ? List.of("--" + setting)
                                : pick(List.of(
                                        List.of("--" + setting),
                                        List.of("--" + setting),
                                        List.of("--" + name, value),
                                        List.of("--" + name + " " + value),
                                        List.of(setting))))
                        .forEach(added::add);
            case VARIABLE ->
                added.addObject().put("name", Flag.variableOf(name)).put("value", value);
            case NAMED -> added.addObject().put("name", name).put("value", value);
            case MEMBER -> added.add(value);
        }
        if (template.shape == Shape.MEMBER) {
            // In etcd's own file, a sound value has its type.
            cluster.withObject(template.settings)
                    .set(name, isSound && template.settings.isEmpty() ? Fixtures.yaml(value) : added.get(0));
        } else {
            cluster.withArray(template.settings).addAll(added);
        }
        if (!isSound) {
            added.forEach(faulty::add);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

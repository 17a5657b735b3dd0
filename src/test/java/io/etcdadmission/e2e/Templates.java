package io.etcdadmission.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.Fixtures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Generates clusters that differ from a sound one in a single part that reaches Kubernetes. */
final class Templates {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
    private static final String LONG = "a".repeat(63);

    // In each, the usual values come before the bar. Which of them are valid is for Kubernetes to say.
    private static final String KEYS = "app, a.b/c, A_b.C-1, kubernetes.io/hostname, " + LONG + ", x.io/" + LONG
            + " | ~, '', a b, " + "/a, a/, a/b/c, A.b/c, -a, a_, é, a..b/c, \"a\\n\", a" + LONG + ", "
            + "a.".repeat(126) + "a/b, " + "a.".repeat(127) + "a/b";
    private static final String VALUES =
            "etcd, '', '1', A_b.C-1, " + LONG + " | a b, a/b, '-1', a., é, \"a\\n\", a" + LONG;
    private static final String NAMES =
            "certs, a.b, '1', a-b | ~, '', A, a_b, a., -a, a" + LONG + ", " + "a.".repeat(127) + "a";
    private static final String AMOUNTS =
            "'0', 1, 2, 500m, 1.5, 100Mi, 2Mi, 1Gi, 1024Mi, 1G, '1e3', 1000m | -1, -1n, Gi, 1n, 999900u, "
                    + "1000100u, 1000900u, 3Mi, 2097151900m, 8Ei";

    private final Random random;
    private final Map<String, List<List<JsonNode>>> pools = new HashMap<>();

    Templates(long seed) {
        random = new Random(seed);
    }

    ObjectNode next() {
        ObjectNode cluster = Fixtures.cluster("metadata: {namespace: default}");
        ObjectNode template = cluster.withObject("/spec/template");
        switch (random.nextInt(12)) {
            case 0 -> varyIdentity(cluster);
            case 1 -> template.set("labels", map(this::labelKey, () -> pick(VALUES)));
            case 2 -> template.set("annotations", annotations());
            case 3, 4 -> template.set("env", list(this::variable));
            case 5 -> template.set("tolerations", list(this::toleration));
            case 6 -> template.set("topologySpreadConstraints", list(this::spread));
            case 7 -> template.set("affinity", object("nodeAffinity", nodeAffinity()));
            case 8 ->
                template.set(
                        "affinity", object(random.nextBoolean() ? "podAffinity" : "podAntiAffinity", podAffinity()));
            case 9, 10 -> template.set("resources", resources());
            default -> template.set("persistentVolumeClaimSpec", claim());
        }
        return cluster;
    }

    private void varyIdentity(ObjectNode cluster) {
        String stem = "a".repeat(List.of(1, 6, 47, 48, 49, 58).get(random.nextInt(6)));
        String name = pick("'%sb', '%s1', 'a-%s' | '1%s', '%s.b'").asText().formatted(stem);
        cluster.withObject("/metadata").put("name", name);
        cluster.withObject("/spec").set("clientPort", pick("~, 2379, 1, 65535 | 0, -1, 65536"));
        JsonNode image = pick("~, busybox, 'a b' | '', ' ', ' busybox', \"busybox\\n\"");
        cluster.withObject("/metadata").set("annotations", object("etcdcluster.etcd.tkestack.io/init-image", image));
    }

    private JsonNode labelKey() {
        return random.nextInt(8) == 0 ? TextNode.valueOf("etcdcluster.etcd.tkestack.io/voting-member") : pick(KEYS);
    }

    private JsonNode annotations() {
        return switch (random.nextInt(8)) {
            case 0 -> object("a", TextNode.valueOf("é".repeat(131_071) + "x".repeat(random.nextInt(3))));
            case 1 ->
                object(
                        "controller.kubernetes.io/pod-deletion-cost",
                        pick("'0', '-5', '2147483647', '-2147483648' | '2147483648', '+1', '01', '-01', '-', '', x"));
            case 2, 3 ->
                object(
                        pick("""
                    seccomp.security.alpha.kubernetes.io/pod, container.seccomp.security.alpha.kubernetes.io/etcd,
                    container.apparmor.security.beta.kubernetes.io/etcd | kubernetes.io/config.mirror""").asText(),
                        pick(
                                "runtime/default, unconfined, localhost/mine, docker/default, '' | default, Unconfined, localhost/, localhost/../a, localhost//a"));
            default -> map(() -> pick(KEYS), () -> pick("'any text, at all!', '' | '{}'"));
        };
    }

    private JsonNode variable() {
        JsonNode name = pick("A, a.b-c, 1A, a b, '~' | ~, '', A=1, é, \"A\\t\"");
        if (random.nextInt(4) == 0) {
            return object("name", name, "value", pick("x, '', ~ | $(A)"));
        }
        ObjectNode source = object();
        for (int count = pick("1 | 0, 2").asInt(); count > 0; count--) {
            addSource(source);
        }
        return object("name", name, "value", pick("~, '' | x"), "valueFrom", source);
    }

    private void addSource(ObjectNode source) {
        switch (random.nextInt(7)) {
            case 0, 1 -> source.set("fieldRef", object("apiVersion", pick("~, v1, '' | v2"), "fieldPath", pick("""
                    metadata.name, metadata.uid, spec.nodeName, spec.host, status.podIPs, status.hostIPs, "metadata.labels['a']",
                    "metadata.annotations['A.b/c']" | ~, metadata.labels, "metadata.labels['A.b/c']", "metadata.labels['']",
                    "metadata.annotations['a b']", "spec.x['a']", status.phase, status.podIp, "metadata.labels[a]\"""")));
            case 2, 3 ->
                source.set(
                        "resourceFieldRef",
                        object(
                                "resource",
                                        pick(
                                                "limits.cpu, requests.memory, limits.ephemeral-storage, limits.hugepages-2Mi | ~, cpu, limits.storage"),
                                "containerName", pick("~, etcd | other"),
                                "divisor",
                                        pick(
                                                "~, '0', 1, 1m, 1Mi, 1k, 1000, 1024Ki, 1000m | 2, 1024, '1e3', '1e0', 100m, -1, 0.001, 1Ei")));
            case 4, 5 ->
                source.set(
                        random.nextBoolean() ? "secretKeyRef" : "configMapKeyRef",
                        object("name", pick(NAMES), "key", pick("a, .a, A_b-1.c, a..b | ~, '.', '..', ..a, a/b, a b")));
            default -> source.set("fileKeyRef", object("key", pick("a | b")));
        }
    }

    private JsonNode toleration() {
        return object(
                "key", random.nextInt(5) == 0 ? pick("~ | ''") : pick(KEYS),
                "operator", pick("~, Equal, Exists, Exists | exists, In, Gt"),
                "value", random.nextInt(3) == 0 ? pick(VALUES) : pick("~ | ''"),
                "effect", pick("~, NoSchedule, PreferNoSchedule, NoExecute | noschedule, NoScheduleNoAdmit"),
                "tolerationSeconds", pick("~ | 0, 60, -1"));
    }

    private JsonNode spread() {
        return object(
                "maxSkew", pick("1, 2 | ~, 0, -1"),
                "topologyKey", pick(KEYS),
                "whenUnsatisfiable", pick("DoNotSchedule, ScheduleAnyway | ~, doNotSchedule"),
                "minDomains", pick("~ | 0"),
                "labelSelector", selector());
    }

    private JsonNode selector() {
        return switch (random.nextInt(4)) {
            case 0 -> pick("~ | {}");
            case 1 -> object("matchLabels", map(() -> pick(KEYS), () -> pick(VALUES)));
            default -> object("matchExpressions", list(this::expression));
        };
    }

    private JsonNode expression() {
        JsonNode operator = pick("In, NotIn, Exists, DoesNotExist | Gt, Lt, in, ~");
        boolean hasValues = operator.asText().contains("Exist") == (random.nextInt(12) == 0);
        return object(
                "key",
                pick(KEYS),
                "operator",
                operator,
                "values",
                hasValues ? list(() -> pick(VALUES)) : pick("~ | []"));
    }

    private JsonNode nodeAffinity() {
        Supplier<JsonNode> field = () -> object(
                "key", pick("metadata.name | metadata.uid, ~"),
                "operator", pick("In, NotIn | Exists"),
                "values", pick("[node-1], [a.b] | [], [a, b], [A], ['']"));
        Supplier<JsonNode> term = () -> switch (random.nextInt(6)) {
            case 0 -> object();
            case 1, 2 -> object("matchFields", list(field));
            default -> object("matchExpressions", list(this::expression));
        };
        return random.nextBoolean()
                ? object(REQUIRED, object("nodeSelectorTerms", random.nextInt(8) == 0 ? pick("~ | []") : list(term)))
                : object(PREFERRED, list(() -> object("weight", weight(), "preference", term.get())));
    }

    private JsonNode podAffinity() {
        Supplier<JsonNode> term = () -> object(
                "topologyKey",
                pick(KEYS),
                random.nextBoolean() ? "labelSelector" : "namespaceSelector",
                selector(),
                "namespaces",
                pick("~, [prod] | [a.b], [''], [Prod]"),
                "matchLabelKeys",
                pick("~ | [a b]"));
        return random.nextBoolean()
                ? object(REQUIRED, list(term))
                : object(
                        PREFERRED,
                        list(() -> object(
                                "weight",
                                weight(),
                                "podAffinityTerm",
                                random.nextInt(15) == 0 ? pick("~ | {}") : term.get())));
    }

    private JsonNode weight() {
        return pick("1, 100 | ~, 0, 101");
    }

    private JsonNode resources() {
        ObjectNode resources = object("claims", pick("~ | [{name: absent}]"));
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            String name = pick("""
                    cpu, memory, cpu, memory, ephemeral-storage, hugepages-2Mi, example.com/gpu, kubernetes.io/x | storage, CPU,
                    gpu, hugepages-x, hugepages-0, hugepages-1500m, a b/c, requests.example.com/gpu, x.kubernetes.io/y""").asText();
            JsonNode amount = pick(AMOUNTS);
            int shape = random.nextInt(4);
            if (shape > 0) {
                resources.withObjectProperty("limits").set(name, amount);
            }
            if (shape < 3) {
                resources.withObjectProperty("requests").set(name, shape == 1 ? amount : pick(AMOUNTS));
            }
        }
        return resources;
    }

    // Block volumes and read-only ones are left out: Kubernetes accepts them, and it is etcd that cannot use them.
    private JsonNode claim() {
        return object(
                "accessModes", pick("""
                        [ReadWriteOnce], [ReadWriteMany, ReadOnlyMany], [ReadWriteOncePod], [ReadWriteOncePod, ReadWriteOncePod] | ~, [],
                        [RWO], [ReadWriteOncePod, ReadWriteOnce], [ReadWriteOnce, '']"""),
                "resources",
                        object(
                                pick("requests | limits").asText(),
                                object("storage", pick(AMOUNTS)),
                                "limits",
                                pick("~ | {storage: -1}")),
                "storageClassName", pick(NAMES),
                "volumeMode", pick("~, Filesystem | '', filesystem"),
                "volumeName", pick("~ | a b"),
                "volumeAttributesClassName", pick("~ | A"),
                "selector", random.nextInt(3) == 0 ? selector() : pick("~ | {}"),
                "dataSource", pick("""
                        ~, ~, {kind: PersistentVolumeClaim, name: a}, {kind: Other} | {kind: PersistentVolumeClaim}, {},
                        {kind: VolumeSnapshot, apiGroup: snapshot.storage.k8s.io}, {kind: VolumeSnapshot, name: a}"""));
    }

    private JsonNode pick(String pool) {
        List<JsonNode> values = pools.computeIfAbsent(
                        pool,
                        text -> Stream.of(text.split(" \\| ", -1))
                                .map(side -> Fixtures.yaml("[" + side + "]")
                                        .valueStream()
                                        .toList())
                                .toList())
                .get(random.nextInt(100) < 12 ? 1 : 0);
        return values.get(random.nextInt(values.size()));
    }

    private JsonNode list(Supplier<JsonNode> entry) {
        return Fixtures.MAPPER
                .createArrayNode()
                .addAll(Stream.generate(entry)
                        .limit(random.nextInt(4) == 0 ? 2 : 1)
                        .toList());
    }

    private JsonNode map(Supplier<JsonNode> key, Supplier<JsonNode> value) {
        ObjectNode map = object();
        list(key).forEach(name -> map.set(name.asText(), value.get()));
        return map;
    }

    /** From names and values in turn. A null value is left out. */
    private static ObjectNode object(Object... members) {
        ObjectNode object = Fixtures.MAPPER.createObjectNode();
        for (int i = 0; i < members.length; i += 2) {
            if (!((JsonNode) members[i + 1]).isNull()) {
                object.set((String) members[i], (JsonNode) members[i + 1]);
            }
        }
        return object;
    }
}

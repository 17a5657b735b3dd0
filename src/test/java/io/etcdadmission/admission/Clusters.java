package io.etcdadmission.admission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Generates EtcdClusters in which any part may be absent, null, empty, unknown or, if asked, of the wrong type. */
final class Clusters {
    private final int junkWeight;

    private Clusters(int junkWeight) {
        this.junkWeight = junkWeight;
    }

    static Arbitrary<ObjectNode> wellTyped() {
        return new Clusters(0).cluster();
    }

    static Arbitrary<ObjectNode> broken() {
        return new Clusters(2).cluster();
    }

    private Arbitrary<ObjectNode> cluster() {
        Arbitrary<JsonNode> secret = oneOf("''", "certs");
        Arbitrary<JsonNode> flag = oneOf("true", "false");
        Arbitrary<JsonNode> quantities = object(Map.of("storage", oneOf("1.5Gi", "1536Mi", "0.5", "'0'", "020Gi")));
        Arbitrary<JsonNode> tls = object(Map.of(
                "externalCerts", object(Map.of("serverSecret", secret, "peerSecret", secret, "clientSecret", secret)),
                "autoTLSCert", object(Map.of("autoGenerateServerCert", flag, "autoGenerateClientCert", flag))));
        Arbitrary<JsonNode> auth =
                object(Map.of("credentialSecret", object(Map.of("name", secret, "namespace", oneOf("''", "other")))));
        Arbitrary<JsonNode> selector = object(Map.of(
                "matchLabels", object(Map.of("a", oneOf("b", "b c"))),
                "matchExpressions", list(object(Map.of("operator", oneOf("In", "Is"), "values", list(secret))))));
        Arbitrary<JsonNode> term =
                object(Map.of("weight", oneOf("0", "1"), "podAffinityTerm", object(Map.of("labelSelector", selector))));
        Arbitrary<JsonNode> template = object(Map.of(
                "env",
                        list(object(Map.of(
                                "name", oneOf("A", "A=", "ETCD_NAME", "ETCD_MAX_WALS"), "value", oneOf("'1'", "x")))),
                "extraArgs",
                        list(oneOf(
                                "max-wals=1",
                                "max-wals=x",
                                "-v",
                                "data-dir=/a",
                                "force-new-cluster",
                                "turbo",
                                "heartbeat-interval=0",
                                "listen-peer-urls=x")),
                "tolerations", list(object(Map.of("key", secret, "operator", oneOf("Exists", "Is"), "value", secret))),
                "affinity",
                        object(Map.of(
                                "podAffinity",
                                object(Map.of("preferredDuringSchedulingIgnoredDuringExecution", list(term))))),
                "labels", object(Map.of("a/b~c", oneOf("x"))),
                "resources", object(Map.of("limits", quantities)),
                "persistentVolumeClaimSpec",
                        object(Map.of(
                                "accessModes", list(oneOf("ReadWriteOnce", "ReadOnlyMany")),
                                "resources", object(Map.of("requests", quantities))))));
        Arbitrary<JsonNode> version = oneOf("''", "' '", "3.5.9", "v3.5.9", "vv3.5.9", "v3.5", "3.4.13", "latest");
        Arbitrary<JsonNode> spec = object(Map.of(
                "provider",
                oneOf("''", "TApp", "other"),
                "repository",
                oneOf("''", "mirror.example/etcd"),
                "version",
                version,
                "size",
                oneOf("0", "3", "9"),
                "clientPort",
                oneOf("2379", "2380"),
                "learners",
                list(oneOf("'1'", "'01'", "'8'")),
                "secure",
                object(Map.of("tls", tls, "auth", auth)),
                "template",
                template,
                "unknown",
                oneOf("{a: [1, null]}", "18446744073709552000")));
        Arbitrary<JsonNode> member =
                object(Map.of("name", oneOf("a-1", "''"), "role", oneOf("Leader", "Learner"), "version", version));
        Arbitrary<JsonNode> status =
                object(Map.of("phase", oneOf("Creating", "Running", "''"), "members", list(member)));
        Arbitrary<JsonNode> annotations = object(Map.of(
                "etcdcluster.etcd.tkestack.io/cluster-domain", oneOf("k8s.example", "a_b"),
                "etcdcluster.etcd.tkestack.io/init-image", secret,
                "etcdcluster.etcd.tkestack.io/loadbalancer-provider-name", oneOf("tke", "other")));
        Arbitrary<JsonNode> metadata = members(Map.of("name", oneOf("orders", "1.a"), "annotations", annotations));
        return members(Map.of("metadata", metadata, "spec", spec, "status", status))
                .map(ObjectNode.class::cast);
    }

    private Arbitrary<JsonNode> object(Map<String, Arbitrary<JsonNode>> fields) {
        return orMishap(members(fields));
    }

    private static Arbitrary<JsonNode> members(Map<String, Arbitrary<JsonNode>> fields) {
        // Sorted, since Map.of has a different order in each run and the seed must give the same objects.
        List<String> names = fields.keySet().stream().sorted().toList();
        return Combinators.combine(names.stream().map(fields::get).toList()).as(values -> {
            ObjectNode object = Fixtures.MAPPER.createObjectNode();
            for (int i = 0; i < names.size(); i++) {
                if (!values.get(i).isMissingNode()) {
                    object.set(names.get(i), values.get(i));
                }
            }
            return object;
        });
    }

    private Arbitrary<JsonNode> list(Arbitrary<JsonNode> entry) {
        return orMishap(entry.filter(value -> !value.isMissingNode())
                .list()
                .ofMaxSize(3)
                .map(entries -> Fixtures.MAPPER.createArrayNode().addAll(entries)));
    }

    private Arbitrary<JsonNode> oneOf(String... values) {
        return orMishap(parsed(values));
    }

    private Arbitrary<JsonNode> orMishap(Arbitrary<JsonNode> usual) {
        List<Tuple.Tuple2<Integer, Arbitrary<JsonNode>>> choices = new ArrayList<>();
        choices.add(Tuple.of(14, usual));
        choices.add(Tuple.of(4, Arbitraries.of(MissingNode.getInstance(), Fixtures.json("null"))));
        if (junkWeight > 0) {
            choices.add(Tuple.of(junkWeight, parsed("7", "3.5", "true", "20GB", "[[]]", "{a: 1}", "4294967299")));
        }
        return Arbitraries.frequencyOf(choices);
    }

    private static Arbitrary<JsonNode> parsed(String... values) {
        return Arbitraries.of(Stream.of(values).map(Fixtures::yaml).toList());
    }
}

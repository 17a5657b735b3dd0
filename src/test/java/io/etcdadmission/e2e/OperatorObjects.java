package io.etcdadmission.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import java.util.List;

/** What the operator would make for a cluster's first member. It shares no code with the rules that it checks. */
final class OperatorObjects {
    private static final String PREFIX = "etcdcluster.etcd.tkestack.io/";
    // The operator's types are those of Kubernetes 1.21.
    private static final List<String> NEWER_FIELDS =
            List.of("claims", "fileKeyRef", "matchLabelKeys", "minDomains", "volumeAttributesClassName");

    private OperatorObjects() {}

    static List<ObjectNode> of(JsonNode cluster) {
        String name = cluster.at("/metadata/name").asText();
        int port = cluster.at("/spec/clientPort").asInt(2379);
        ObjectNode template = cluster.at("/spec/template").deepCopy();
        NEWER_FIELDS.forEach(
                field -> template.findParents(field).forEach(parent -> ((ObjectNode) parent).remove(field)));
        ObjectNode headless = service(name, name + "-etcd-headless", "peer", 2380);
        headless.withObject("/spec").put("clusterIP", "None").put("publishNotReadyAddresses", true);
        ObjectNode claim = object("PersistentVolumeClaim", "etcd-data-" + name + "-etcd-0");
        claim.set("spec", template.get("persistentVolumeClaimSpec"));
        JsonNode initImage = cluster.at("/metadata/annotations").path(PREFIX + "init-image");
        return List.of(
                headless,
                service(name, name + "-etcd", "client", port),
                claim,
                pod(name, port, initImage.asText("busybox:1.28.0-glibc"), template));
    }

    private static ObjectNode service(String cluster, String name, String portName, int port) {
        ObjectNode service = object("Service", name);
        service.withObject("/metadata/labels").put(PREFIX + "cluster-name", cluster);
        service.withObject("/spec/selector").put(PREFIX + "cluster-name", cluster);
        service.withArray("/spec/ports")
                .addObject()
                .put("name", portName)
                .put("port", port)
                .put("targetPort", port);
        return service;
    }

    private static ObjectNode pod(String cluster, int port, String initImage, ObjectNode template) {
        ObjectNode pod = object("Pod", cluster + "-etcd-0");
        pod.withObject("/metadata").setAll(template.deepCopy().retain("labels", "annotations"));
        pod.withObject("/metadata/labels").put(PREFIX + "cluster-name", cluster).put(PREFIX + "voting-member", "true");
        ObjectNode spec = pod.withObject("/spec")
                .put("hostname", cluster + "-etcd-0")
                .put("subdomain", cluster + "-etcd-headless");
        spec.setAll(template.deepCopy().retain("affinity", "tolerations", "topologySpreadConstraints"));
        spec.withArray("/initContainers").addObject().put("name", "check-dns").put("image", initImage);
        spec.withArray("/volumes")
                .addObject()
                .put("name", "etcd-data")
                .putObject("persistentVolumeClaim")
                .put("claimName", "etcd-data-" + cluster + "-etcd-0");
        ObjectNode etcd = spec.withArray("/containers")
                .addObject()
                .put("name", "etcd")
                .put("image", "quay.io/coreos/etcd:v3.5.33");
        etcd.setAll(template.deepCopy().retain("env", "resources"));
        etcd.withArray("/ports").addObject().put("name", "peer").put("containerPort", 2380);
        etcd.withArray("/ports").addObject().put("name", "client").put("containerPort", port);
        etcd.withObject("/readinessProbe/tcpSocket").put("port", port);
        etcd.withArray("/volumeMounts").addObject().put("name", "etcd-data").put("mountPath", "/var/lib/etcd");
        return pod;
    }

    private static ObjectNode object(String kind, String name) {
        ObjectNode object =
                Fixtures.MAPPER.createObjectNode().put("apiVersion", "v1").put("kind", kind);
        object.putObject("metadata").put("name", name);
        return object;
    }
}

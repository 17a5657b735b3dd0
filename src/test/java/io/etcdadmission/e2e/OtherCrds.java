package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** CRDs that compete with ours for names. */
final class OtherCrds {
    private OtherCrds() {}

    /** The names are in YAML's flow style, and the first version is the stored one. */
    static void install(ControlPlane plane, String group, String names, String... versions) throws Exception {
        ObjectNode crd = (ObjectNode) yaml("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                spec: {group: %s, scope: Namespaced, names: %s}
                """.formatted(group, names));
        crd.putObject("metadata").put("name", crd.at("/spec/names/plural").asText() + "." + group);
        for (String version : versions) {
            crd.withArray("/spec/versions")
                    .add(yaml("{name: %s, served: true, storage: %s, schema: {openAPIV3Schema: {type: object}}}"
                            .formatted(version, version.equals(versions[0]))));
        }
        plane.kubectlOn(crd, "create").succeeded();
        awaitListed(plane, crd.at("/metadata/name").asText());
    }

    /** kstone's own EtcdCluster. */
    static void installKstone(ControlPlane plane) throws Exception {
        install(plane, "kstone.tkestack.io", "{kind: EtcdCluster, plural: etcdclusters}", "v1alpha1", "v1alpha2");
    }

    /** Discovery lags behind a CRD. Asking also renews kubectl's cache. */
    static void awaitListed(ControlPlane plane, String name) {
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectl("api-resources", "-o=name")
                        .output()
                        .lines()
                        .anyMatch(name::equals));
    }
}

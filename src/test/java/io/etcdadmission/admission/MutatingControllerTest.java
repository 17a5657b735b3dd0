package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.createReview;
import static io.etcdadmission.Fixtures.updateReview;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;

class MutatingControllerTest extends HookSlice {
    private static final ObjectNode SOUND = cluster("{}");

    @Test
    void aCreateGetsItsDefaultsAndPhase() throws Exception {
        ObjectNode object = cluster("spec: {provider: null, version: ''}");
        object.withObjectProperty("spec").putNull("repository");
        JsonNode response = mutate(createReview(object));
        assertThat(response.get("patchType").asText()).isEqualTo("JSONPatch");
        assertThat(patch(response)).isEqualTo(yaml("""
                - {op: add, path: /spec/provider, value: TApp}
                - {op: replace, path: /spec/version, value: 3.4.13}
                - {op: replace, path: /spec/repository, value: quay.io/coreos/etcd}
                - {op: add, path: /status, value: {phase: Creating}}
                """));
    }

    @Test
    void aCopiedStatusLosesOnlyItsPhase() throws Exception {
        assertThat(patch(mutate(createReview(cluster("status: {phase: Running, controlPaused: true}")))))
                .isEqualTo(yaml("[{op: replace, path: /status/phase, value: Creating}]"));
    }

    @Test
    void anUpdateKeepsTheStoredValuesThatItOmits() throws Exception {
        ObjectNode stored = cluster("spec: {provider: null, version: v3.6.1, repository: mirror.example/etcd}");
        assertThat(patch(mutate(updateReview(cluster("spec: null"), stored)))).isEqualTo(yaml("""
                - {op: add, path: /spec, value: {provider: TApp}}
                - {op: add, path: /spec/version, value: 3.6.1}
                - {op: add, path: /spec/repository, value: mirror.example/etcd}
                """));
    }

    @Test
    void withNothingToChangeThereIsNoPatch() throws Exception {
        JsonNode response = mutate(updateReview(cluster("spec: {size: 9, version: v3.5}"), SOUND));
        assertThat(response.fieldNames()).toIterable().containsExactlyInAnyOrder("allowed", "uid");
        assertThat(allowed(response)).isTrue();
    }

    @Test
    void aVersionLosesItsPrefixWithAWarning() throws Exception {
        JsonNode response = mutate(updateReview(cluster("spec: {version: v3.5.9}"), SOUND));
        assertThat(patch(response)).isEqualTo(yaml("[{op: replace, path: /spec/version, value: 3.5.9}]"));
        assertThat(warnings(response))
                .containsExactly("spec.version: \"v3.5.9\" is stored as \"3.5.9\", which a GitOps tool will show as a"
                        + " difference; drop the v");
    }

    @Test
    void aNamedCredentialSecretGetsTheNamespace() throws Exception {
        String secret = "{metadata: {namespace: null}, spec: {secure: {auth: {credentialSecret: %s}}}}";
        assertThat(patch(mutate(updateReview(cluster(secret.formatted("{name: root}")), SOUND))))
                .isEqualTo(yaml("[{op: add, path: /spec/secure/auth/credentialSecret/namespace, value: prod}]"));
        assertThat(patch(mutate(updateReview(cluster(secret.formatted("{name: root, namespace: x}")), SOUND))))
                .isEmpty();
        assertThat(patch(mutate(updateReview(cluster(secret.formatted("{}")), SOUND))))
                .isEmpty();
    }

    @Test
    void externalCertsGetTheirMissingKeys() throws Exception {
        ObjectNode object = cluster("spec: {secure: {tls: {externalCerts: {serverSecret: s, peerSecret: ''}}}}");
        assertThat(patch(mutate(updateReview(object, SOUND))))
                .isEqualTo(yaml("[{op: add, path: /spec/secure/tls/externalCerts/clientSecret, value: ''}]"));
    }

    @Test
    void aWrongTypeIsDeniedBeforeDefaulting() throws Exception {
        JsonNode response = mutate(createReview(cluster("spec: {size: '3', provider: null}")));
        assertThat(allowed(response)).isFalse();
        assertThat(causes(response))
                .singleElement()
                .asString()
                .startsWith("spec.size: ")
                .endsWith("[field-type]");
    }

    @Test
    void aStoredWrongTypeWarnsAndIsNotOverwritten() throws Exception {
        ObjectNode object = cluster("spec: {provider: 1, repository: null}");
        JsonNode response = mutate(updateReview(object, object));
        assertThat(warnings(response))
                .singleElement()
                .asString()
                .startsWith("spec.provider: ")
                .contains("already stored");
        assertThat(patch(response)).isEqualTo(yaml("[{op: add, path: /spec/repository, value: quay.io/coreos/etcd}]"));
    }
}

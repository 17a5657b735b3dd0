package io.etcdadmission.policy.rules;

import static io.etcdadmission.Fixtures.POLICY;
import static io.etcdadmission.Fixtures.document;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Objects that real users send, which no rule may deny. */
class KnownGoodTest {
    // The shape of what the kstone platform generates from its own EtcdCluster.
    private static final JsonNode FROM_KSTONE = yaml("""
            metadata:
              name: test
              annotations: &notes {remark: "测试 cluster, any text!", scheme: https, featureGates: "monitor=true,backup=false"}
            spec:
              size: 3
              secure:
                tls:
                  autoTLSCert:
                    {autoGenerateServerCert: true, autoGeneratePeerCert: true, autoGenerateClientCert: true, extraServerCertSANs: null}
              template:
                labels: {clusterName: test, clusterType: kstone-etcd-operator, version: 3.4.13}
                annotations: *notes
                extraArgs: [logger=zap, client-cert-auth=true]
                env: []
                affinity: {}
                resources: {requests: {cpu: "0", memory: "0"}, limits: {cpu: "0", memory: "0"}}
                persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
            """);

    @ParameterizedTest
    @ValueSource(
            strings = {"version: 3.4.13", "version: 3.4.13, secure: null", "version: 3.5.33", "version: 3.7.1, size: 1"
            })
    void kstoneCreatesAndThenResendsItsSpec(String choices) {
        ObjectNode sent = merged(FROM_KSTONE, yaml("spec: {" + choices + "}"));
        ClusterDocument stored = POLICY.mutate(Write.create(KstoneForm.FORM, document(sent)))
                .defaulted()
                .document();
        assertThat(POLICY.validate(Write.create(KstoneForm.FORM, stored)).denials())
                .isEmpty();

        ObjectNode resent = merged(sent, yaml("spec: {size: 5, template: {resources: {limits: {cpu: '2'}}}}"));
        ClusterDocument updated = POLICY.mutate(Write.update(KstoneForm.FORM, document(resent), stored))
                .defaulted()
                .document();
        assertThat(POLICY.validate(Write.update(KstoneForm.FORM, updated, stored))
                        .findings())
                .map(Finding::rule)
                .isEqualTo(choices.contains("size: 1") ? List.of("scale-up") : List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.5.33", "3.6.14", "3.7.1"})
    void aSoundClusterOnACurrentReleaseEarnsNoWarning(String version) {
        ObjectNode sound =
                merged(yaml(Path.of("examples/manifests/production.yaml")), yaml("spec: {version: " + version + "}"));
        assertThat(POLICY.validate(Write.create(KstoneForm.FORM, document(sound))))
                .isEqualTo(new Verdict(List.of(), List.of()));
    }
}

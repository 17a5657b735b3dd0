package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.etcdoperator.EtcdOperatorForm;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Write;
import io.fabric8.kubernetes.api.model.GroupVersionResource;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What switching the form etcd-operator on and off changes. The slice's hooks have the default forms. */
class FormSwitchTest extends HookSlice {
    private static final String EXAMPLE = "examples/etcd-operator.yaml";
    private static final ObjectNode CLUSTER = (ObjectNode) yaml(Path.of(EXAMPLE));

    @Test
    void theWebhookJudgesEveryFormByDefault() throws Exception {
        assertThat(validate(Fixtures.createReview(CLUSTER)).toString()).contains("[flag-value]");
    }

    @Test
    void theWebhookNamesAFormThatIsOff() {
        AdmissionRequest request = new AdmissionRequest();
        request.setOperation("CREATE");
        request.setResource(new GroupVersionResource("operator.etcd.io", "etcdclusters", "v1alpha1"));

        assertThatThrownBy(() -> new WriteExtractor(Fixtures.READER, List.of(KstoneForm.FORM)).extract(request))
                .hasMessageContaining("the form etcd-operator is off; add it to --forms");
    }

    @Test
    void checkSkipsAFormThatIsOffAndSaysSo() {
        CommandRun run = CommandRun.of("check", "--forms=kstone", "--allow-empty", EXAMPLE);
        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).startsWith("0 checked, 0 denied, 0 warned, 1 skipped");
        assertThat(run.err()).hasLineCount(1).contains("etcd-operator", "--forms all");
    }

    @Test
    void thePolicySwitchesItOnAndTheFlagOverridesThePolicy(@TempDir Path folder) throws Exception {
        Path policy = Files.writeString(folder.resolve("policy.yaml"), "{forms: [all], rules: {flag-value: warn}}");
        CommandRun run = CommandRun.of("check", "-o=json", "--policy", policy, EXAMPLE);
        assertThat(run.json().at("/results/0/form").asText()).isEqualTo("etcd-operator");
        assertThat(run.denials()).singleElement().asString().endsWith("[flag-env-conflict]");
        assertThat(run.remarks("findings", "warn")).singleElement().asString().endsWith("[flag-value]");
        assertThat(CommandRun.of("check", "--policy", policy, "--forms=kstone", EXAMPLE)
                        .out())
                .contains("1 skipped");
    }

    @Test
    void aMistypedFormIsRefusedWithTheNearestName() {
        assertThat(CommandRun.of("check", "--forms=etcd-operater", EXAMPLE).onlyError())
                .contains("write etcd-operator");
    }

    @Test
    void itGetsNoPatchWhereKstoneWouldGetDefaults() {
        ObjectNode bare = Fixtures.merged(CLUSTER, yaml("spec: {version: null}"));
        assertThat(new MutatingAdmit(Fixtures.POLICY).admit(create(bare)).patch())
                .isEmpty();
    }

    @Test
    void aWaiverAndAProfileApplyToIt() {
        ObjectNode waived = Fixtures.merged(
                CLUSTER, yaml("metadata: {annotations: {admission.etcd.tkestack.io/waive: flag-value}}"));
        assertThat(Fixtures.POLICY
                        .validate(create(waived).in(Fixtures.askedBy("system:masters")))
                        .with(Standing.WAIVED))
                .map(Finding::rule)
                .containsExactly("flag-value");
        assertThat(CommandRun.of("check", "--forms=all", "--profile=compatible", EXAMPLE)
                        .out())
                .contains("1 checked, 0 denied, 1 warned");
    }

    private static Write create(ObjectNode cluster) {
        return Write.create(EtcdOperatorForm.FORM, Fixtures.document(cluster));
    }
}

package io.etcdadmission.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.file.WrittenPolicy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProfilesTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("io.etcdadmission.RuleFixture#all")
    void warnDeniesOnlyAWrongTypeAndHidesNothing(RuleFixture fixture) {
        Settings standard = fixture.settings().withProfile(Profile.STANDARD);
        Verdict verdict =
                Forms.CATALOG.policy(standard.withProfile(Profile.WARN)).validate(fixture.write());
        List<Finding> denials =
                Forms.CATALOG.policy(standard).validate(fixture.write()).denials();

        assertThat(verdict.denials())
                .isEqualTo(denials.stream()
                        .filter(denial -> denial.rule().equals("field-type"))
                        .toList());
        assertThat(verdict.findings())
                .extracting(Finding::rule)
                .containsAll(denials.stream().map(Finding::rule).toList());
    }

    @Test
    void productionAddsAdviceAndNoDenial() {
        assertThat(findings("profile: production", "prod", "spec: {version: 3.5.6}"))
                .containsExactly(
                        "warn memory-unlimited",
                        "warn members-colocated",
                        "warn compaction-off",
                        "warn version-outdated");
        assertThat(findings("profile: standard", "prod", "spec: {version: 3.5.6}"))
                .isEmpty();
        assertThat(findings("rules: {memory-unlimited: deny}", "prod", "{}")).containsExactly("deny memory-unlimited");
    }

    @Test
    void aNamespacesProfileWinsAndWarnSoftensTheRulesOfTheFileToo() {
        String file = """
                profile: warn
                rules: {fault-tolerance: deny}
                namespaces:
                  - {match: ["prod-*"], profile: standard}
                  - {match: [prod-old], profile: compatible}
                """;
        String faulty = "spec: {size: 2, clientPort: 0}";

        assertThat(findings(file, "dev", faulty)).containsExactly("warn fault-tolerance", "warn client-port-range");
        assertThat(findings(file, "prod-a", faulty)).containsExactly("deny fault-tolerance", "deny client-port-range");
        assertThat(findings(file, "prod-old", faulty))
                .containsExactly("deny fault-tolerance", "warn client-port-range");
    }

    private List<String> findings(String file, String namespace, String mergePatch) {
        ObjectNode cluster = Fixtures.cluster(mergePatch);
        cluster.withObject("/metadata").put("namespace", namespace);
        return WrittenPolicy.of(folder, file)
                .validate(Write.create(KstoneForm.FORM, Fixtures.document(cluster)))
                .findings()
                .stream()
                .map(finding -> finding.action() + " " + finding.rule())
                .toList();
    }
}

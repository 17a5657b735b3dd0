package io.etcdadmission.policy;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.document;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.file.WrittenPolicy;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExceptionsTest {

    private static final String FILE = """
            exceptions:
              - {namespace: prod, name: orders, rules: [version-downgrade, fault-tolerance, field-unknown], reason: "rollback\\nof 3.6", until: 2027-03-01}
            """;

    @TempDir
    Path folder;

    @Test
    void aDenialBecomesAWarningWithTheReasonThroughTheLastDay() {
        assertThat(at("2027-03-01T23:59:59Z").validate(downgrade("{}")).with(Standing.EXCEPTED))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.action()).isEqualTo(Action.WARN);

                    assertThat(finding.explanation())
                            .endsWith("(excepted by the policy until 2027-03-01: rollback of 3.6)");
                });
    }

    @Test
    void afterwardsTheDenialSaysThatItEnded() {
        assertThat(at("2027-03-02T00:00:00Z").validate(downgrade("{}")).denials())
                .singleElement()
                .asString()
                .contains("(the policy's exception ended on 2027-03-01)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "metadata: {name: orders-2}",
                "metadata: {namespace: dev}",
                "metadata: {name: null, generateName: orders}"
            })
    void anotherObjectIsStillDenied(String identity) {
        assertThat(at("2027-01-01T00:00:00Z").validate(downgrade(identity)).denials())
                .extracting(Finding::rule)
                .containsExactly("version-downgrade");
    }

    @Test
    void aWarningIsSilencedAndOtherRulesStillHold() {
        Write write = Write.create(KstoneForm.FORM, document(cluster("spec: {size: 2, clientPort: 0, sise: 1}")));

        assertThat(at("2027-01-01T00:00:00Z").preview(write).findings())
                .filteredOn(finding -> finding.standing() != Standing.EXCEPTED)
                .extracting(Finding::rule)
                .containsExactly("client-port-range");
        assertThat(at("2028-01-01T00:00:00Z").preview(write).findings())
                .extracting(Finding::rule)
                .contains("fault-tolerance", "field-unknown");
    }

    private Policy at(String time) {
        Settings settings = WrittenPolicy.settings(folder, FILE);
        return Forms.CATALOG.policy(settings, Clock.fixed(Instant.parse(time), ZoneOffset.ofHours(12)));
    }

    private static Write downgrade(String identity) {
        ObjectNode object = cluster(identity);
        return Write.update(
                KstoneForm.FORM,
                document(object),
                document(Fixtures.merged(object, Fixtures.yaml("spec: {version: 3.6.14}"))));
    }
}

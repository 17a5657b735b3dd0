package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.UID;
import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.createReview;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.test.context.bean.override.convention.TestBean;

@ExtendWith(OutputCaptureExtension.class)
class ReviewLogTest extends HookSlice {
    @TestBean
    Policy policy;

    static Policy policy() {
        Rule crashes = new Rule(
                "crashes",
                Severity.ADVISORY,
                Scope.TYPES,
                Check.onFields(
                        (write, report) -> {
                            switch (write.object().text(KstoneFields.PROVIDER)) {
                                case "exception" -> throw new IllegalStateException("hunter2");
                                case "error" -> throw new StackOverflowError("hunter2");
                                default -> {}
                            }
                        },
                        KstoneFields.PROVIDER));
        return Forms.CATALOG.policy(
                Fixtures.settings(Profile.STANDARD, List.of(), Forms.DEFAULT_SETTINGS.waiverGroups(), crashes));
    }

    @ParameterizedTest
    @CsvSource({"exception, IllegalStateException", "error, StackOverflowError"})
    void aRuleThatThrowsDeniesWithCode500AndLogsALine(String provider, String thrown, CapturedOutput log)
            throws Exception {
        for (String hook : HOOKS) {
            JsonNode response = respond(hook, createReview(cluster("spec: {provider: " + provider + "}")));
            assertThat(allowed(response)).isFalse();
            assertThat(response.at("/status/code").asInt()).isEqualTo(500);
            assertThat(response.at("/status/message").asText()).contains(UID).doesNotContain("hunter2");
            assertThat(log.getOut()
                            .lines()
                            .filter(line -> line.contains("failed hook=" + hook.substring(1, hook.indexOf('-')))
                                    && line.contains(thrown)))
                    .singleElement()
                    .asString()
                    .contains(UID, "ReviewLogTest")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aCallThatGetsNoReviewIsLoggedWithoutItsBody(CapturedOutput log) throws Exception {
        send("/mutating-etcd", "{\"a\": hunter2}");
        assertThat(log.getOut())
                .containsPattern("refused hook=mutating .*: HTTP 400")
                .doesNotContain("hunter2");
    }

    @Test
    void aDenialIsOneLineInWhichUsersTextStaysText(CapturedOutput log) throws Exception {
        validate(merged(
                createReview(cluster("spec: {size: 9, version: hunter2}")),
                yaml("request: {name: \"a\\nERROR forged\", userInfo: {username: \"${6*7} {} %n\"}}")));
        assertThat(log.getOut())
                .contains("denied hook=validating uid=\"" + UID + "\" user=\"${6*7} {} %n\" operation=\"CREATE\""
                        + " namespace=\"prod\" name=\"a\\nERROR forged\" rules=size-range,version-format")
                .doesNotContain("hunter2");
    }

    @Test
    void aDryRunSaysSo(CapturedOutput log) throws Exception {
        validate(merged(createReview(cluster("spec: {size: 9}")), yaml("request: {dryRun: true}")));

        assertThat(log.getOut()).contains("name=\"orders\" dryRun=true rules=size-range");
    }
}

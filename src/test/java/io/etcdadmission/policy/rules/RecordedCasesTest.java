package io.etcdadmission.policy.rules;

import static io.etcdadmission.Fixtures.document;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.RecordedCase;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordedCasesTest {
    @ParameterizedTest
    @MethodSource("io.etcdadmission.RecordedCase#verdicts")
    void theVerdictIsWhatTheOperatorShowed(RecordedCase recorded) {
        assertThat(disagreement(recorded)).isEmpty();
    }

    @Test
    void aStartOfEtcdIsAdmittedExactlyWhenItTookAWrite() {
        assertThat(RecordedCase.boots())
                .hasSize(2131)
                .flatMap(boot -> disagreement(boot).stream().toList())
                .isEmpty();
    }

    private static Optional<String> disagreement(RecordedCase recorded) {
        Verdict verdict = Fixtures.POLICY.validate(
                recorded.stored() == null
                        ? Write.create(KstoneForm.FORM, document(recorded.object()))
                        : Write.update(KstoneForm.FORM, document(recorded.object()), document(recorded.stored())));
        boolean isRight = recorded.isMetBy(
                verdict.denials().stream()
                        .map(denial -> denial.field().toString())
                        .toList(),
                verdict.warnings().stream().map(Finding::toString).toList());
        return isRight ? Optional.empty() : Optional.of(recorded + ", but got " + verdict.findings());
    }
}

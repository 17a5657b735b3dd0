package io.etcdadmission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for any input to a parser. Every build tries the seeds, and Jazzer goes on from them on request. */
@TestInstance(Lifecycle.PER_CLASS)
public abstract class Fuzzing {
    protected static final Policy EVERY_FORM =
            Forms.CATALOG.policy(Forms.DEFAULT_SETTINGS.withForms(Forms.ALL).withProfile(Profile.PRODUCTION));

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    protected abstract Stream<String> seeds();

    protected abstract void check(byte[] input) throws Exception;

    Stream<byte[]> seedBytes() {
        return seeds().map(seed -> seed.getBytes(UTF_8));
    }

    @Test
    void holdsForTheSeeds() {
        assertThat(seedBytes())
                .isNotEmpty()
                .allSatisfy(
                        seed -> assertThatCode(() -> check(seed)).as(text(seed)).doesNotThrowAnyException());
    }

    @MethodSource("seedBytes")
    @FuzzTest(maxDuration = "10m")
    void holdsForAnyInput(byte[] input) throws Exception {
        check(input);
    }

    protected static String text(byte[] input) {
        return new String(input, UTF_8);
    }

    /** The cause and then what to do, on one line with nothing invisible. */
    protected static void assertIsAMessage(String message) {
        assertThat(message).contains("; ").doesNotContainPattern(INVISIBLE);
    }

    /** The write gets findings that can be read, and sending its object again is never denied. */
    protected static void assertIsJudged(Write write) {
        Verdict verdict = EVERY_FORM.preview(write);
        verdict.findings().forEach(finding -> assertIsAMessage(finding.toString()));
        UnknownSettings.noteOn(write.form(), write.object())
                .ifPresent(note -> assertThat(note.toString()).doesNotContainPattern(INVISIBLE));
        assertThat(EVERY_FORM
                        .validate(Write.update(write.form(), write.object(), write.object()))
                        .denials())
                .isEmpty();
    }
}

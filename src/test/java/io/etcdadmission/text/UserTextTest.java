package io.etcdadmission.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.document.Fields;
import org.junit.jupiter.api.Test;

class UserTextTest {
    @Test
    void showsWhatIsInvisibleOrWouldBreakALine() {
        String text = "a\r\n\t" + new String(new int[] {0x1b, 0x85, 0xa0, 0x2028, 0x202e, 0xd800}, 0, 6) + " \"\\";
        assertThat(UserText.quoted(text))
                .isEqualTo("\"a\\r\\n\\t\\u001b\\u0085\\u00a0\\u2028\\u202e\\ud800 \\\"\\\\\"");
    }

    @Test
    void leavesOtherScriptsAlone() {
        assertThat(UserText.quoted("订单 é 😀")).isEqualTo("\"订单 é 😀\"");
    }

    @Test
    void cutsBetweenCharactersAndSaysSo() {
        assertThat(UserText.plain("😀".repeat(120))).isEqualTo("😀".repeat(120));
        assertThat(UserText.plain("😀".repeat(121))).isEqualTo("😀".repeat(120) + "... (cut from 121 characters)");
    }

    @Test
    void appliesToKeysInFieldPaths() {
        assertThat(Fields.TEMPLATE.field("labels").key("a\nb")).hasToString("spec.template.labels[a\\nb]");
    }
}

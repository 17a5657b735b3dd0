package io.etcdadmission.policy.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Write;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Too large for a fixture file. */
class AnnotationSizeTest {
    @Test
    void keysAndValuesTogetherMayFill256KibibytesOfUtf8() {
        assertThat(denialsWithSecondValue("")).isEmpty();
        assertThat(denialsWithSecondValue("x"))
                .singleElement()
                .hasToString("spec.template.annotations: they hold 262145 bytes, but a Pod's may hold 262144;"
                        + " shorten or remove some [pod-template-invalid]");
    }

    private static List<Finding> denialsWithSecondValue(String value) {
        ObjectNode cluster = Fixtures.cluster("{}");
        cluster.withObject("/spec/template/annotations")
                .put("a", "é".repeat(128 * 1024 - 1))
                .put("b", value);
        return Fixtures.POLICY
                .validate(Write.create(KstoneForm.FORM, Fixtures.document(cluster)))
                .denials();
    }
}

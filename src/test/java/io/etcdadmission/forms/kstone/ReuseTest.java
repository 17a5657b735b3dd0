package io.etcdadmission.forms.kstone;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReuseTest {
    /** Pairs each rule's case with the sound cluster and with the next case, so that every field differs somewhere. */
    @Test
    void aDocumentReadsTheSameWithWhatItTakesFromAnother() {
        List<ObjectNode> objects =
                RuleFixture.ofKstone().map(RuleFixture::object).toList();
        int reused = 0;
        for (int i = 1; i < objects.size(); i++) {
            for (ObjectNode other : List.of(Fixtures.cluster("{}"), objects.get(i - 1))) {
                KstoneCluster alone = KstoneCluster.of(KstoneForm.FORM.read(Fixtures.READER, objects.get(i), "prod"));
                KstoneCluster reusing = KstoneCluster.of(KstoneForm.FORM.read(Fixtures.READER, objects.get(i), "prod"));
                KstoneCluster earlier = KstoneCluster.of(KstoneForm.FORM.read(Fixtures.READER, other, "prod"));

                reusing.reuse(earlier);

                // fabric8's quantities cannot all be compared.
                assertThat(reusing.spec()).hasToString(alone.spec().toString());
                assertThat(reusing.members()).isEqualTo(alone.members());
                assertThat(settingsOf(reusing)).as("%s", objects.get(i)).isEqualTo(settingsOf(alone));
                reused += reusing.command().equals(earlier.command()) ? 1 : 0;
            }
        }
        assertThat(reused).isGreaterThan(50);
    }

    private static List<Setting> settingsOf(KstoneCluster cluster) {
        return List.copyOf(
                cluster.command().invocation().on(new Release(5, 33, false)).effective());
    }
}

package io.etcdadmission.forms.kstone;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.schema.SchemaWalk;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KstoneClusterTest {
    @ParameterizedTest
    @ValueSource(strings = {"{}", "null", "1"})
    void everyEntryThatBecomesAStructCountsTowardsTheLimit(String entry) {
        ObjectNode json = (ObjectNode) Fixtures.json("{}");
        // The root, the spec and the template are the other three.
        ArrayNode env = json.withArray("/spec/template/env")
                .addAll(Collections.nCopies(SchemaWalk.MAX_STRUCTS - 3, Fixtures.json(entry)));
        json.withArray("/spec/template/extraArgs").add("text is no struct");
        assertThat(Fixtures.document(json).isTooLarge()).isFalse();
        env.add(Fixtures.json(entry));
        assertThat(Fixtures.document(json).isTooLarge()).isTrue();
    }

    @Test
    void aNullIsEmptyTextInAMapAndAbsentInAStruct() {
        ObjectNode json = (ObjectNode) Fixtures.yaml("spec: {template: {labels: {team: null}, affinity: null}}");
        Template template = Spec.of(Fixtures.document(json)).template();
        assertThat(template.labels()).isEqualTo(Map.of("team", ""));
        assertThat(template.affinity()).isNull();
    }

    @Test
    void supposedVotersAreAsManyAsTheSizeUpToTheLargest() {
        assertThat(votersOf("spec: {size: 3}")).isEqualTo(3);
        assertThat(votersOf("spec: {size: 1000}")).isEqualTo(Spec.MAX_SIZE);
    }

    @Test
    void oneCommandCanBeReadOnEachRelease() {
        MemberCommand command =
                KstoneCluster.of(Fixtures.document(Fixtures.cluster("{}"))).command();
        for (Release release : Release.NEWEST_KNOWN) {
            assertThat(command.invocation().on(release).release()).isEqualTo(release);
        }
    }

    private static int votersOf(String mergePatch) {
        return KstoneCluster.of(KstoneForm.FORM.asIfRunning(Fixtures.document(Fixtures.cluster(mergePatch)), "3.5.33"))
                .members()
                .size();
    }
}

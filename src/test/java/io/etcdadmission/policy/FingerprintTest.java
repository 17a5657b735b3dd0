package io.etcdadmission.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.kstone.KstoneFields;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FingerprintTest {
    @Test
    void orderCountsOnlyInLists() {
        assertThat(of(Fixtures.yaml("{a: 1, b: [{c: 2, d: 3}]}")))
                .isEqualTo(of(Fixtures.yaml("{b: [{d: 3, c: 2}], a: 1}")));
        assertThat(of(new LinkedHashSet<>(List.of("a", "b")))).isEqualTo(of(new LinkedHashSet<>(List.of("b", "a"))));
        assertThat(of("a", "b")).isNotEqualTo(of("b", "a"));
    }

    @Test
    void everyEntryKeyAndValueCounts() {
        assertThat(List.of(
                        of(Set.of("a")),
                        of(Set.of("b")),
                        of(Fixtures.yaml("a: 1")),
                        of(Fixtures.yaml("a: 2")),
                        of(Fixtures.yaml("b: 1"))))
                .doesNotHaveDuplicates();
    }

    @Test
    void inputsDoNotRunTogether() {
        assertThat(List.of(
                        of("ab", ""),
                        of("a", "b"),
                        of(List.of("a"), "b"),
                        of(Fixtures.json("1")),
                        of(Fixtures.json("\"1\""))))
                .doesNotHaveDuplicates();
    }

    @Test
    void inputsWithOneHashGetDifferentOnes() {
        assertThat(List.of("an").hashCode()).isEqualTo(List.of("c0").hashCode());
        assertThat(of("an").hashCode()).isNotEqualTo(of("c0").hashCode());
    }

    private static Fingerprint of(Object... inputs) {
        return Fingerprint.of(new Fault(KstoneFields.SIZE, "", "", List.of(inputs)));
    }
}

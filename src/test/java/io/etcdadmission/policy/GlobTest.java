package io.etcdadmission.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource({
        "quay.io/*, quay.io/coreos/etcd, true",
        "*.example/etcd, mirror.example/etcd, true",
        "*.example/etcd, other.test/a.example/etcd, false",
        "quay.io/etcd, quay.io/etcd-fork, false",
        "quay.io/etcd, quayXio/etcd, false"
    })
    void aStarCrossesASlashOnlyAtTheEnd(String pattern, String name, boolean matches) {
        assertThat(new Glob(pattern).matches(name)).isEqualTo(matches);
    }

    @Test
    void nothingMatchesANameLongerThanARepositoryMayBe() {
        assertThat(new Glob("*").matches("a".repeat(255))).isTrue();
        assertThat(new Glob("*").matches("a".repeat(256))).isFalse();
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void manyStarsGetAnAnswerWhereBacktrackingWouldTakeYears() {
        Glob glob = new Glob("*.".repeat(20) + "example/etcd");

        assertThat(glob.matches("a.".repeat(120) + "other/etcd")).isFalse();
        assertThat(glob.matches("a.".repeat(120) + "example/etcd")).isTrue();
    }
}

package io.etcdadmission.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a new release's rows must keep true. */
class FlagTableTest {
    @Test
    void everyRowNamesKnownReleasesAndAKnownSuccessor() {
        Set<String> names = FlagTable.rows().stream().map(Flag::name).collect(Collectors.toSet());
        assertThat(FlagTable.rows()).isNotEmpty().allSatisfy(flag -> {
            assertThat(flag.since()).isNotEmpty().allMatch(Release::isKnown);
            assertThat(flag.successor().isEmpty() || names.contains(flag.successorName()))
                    .isTrue();
            assertThat(!flag.choices().isEmpty()).isEqualTo(flag.type().name().matches(".*CHOICE.*|FEATURE_GATES"));
        });
    }

    @Test
    void everyKnownReleaseHasTheFlagsThatTheOperatorSets() {
        Invocation invocation =
                KstoneForm.FORM.plan(Fixtures.document(Fixtures.cluster("{}"))).invocation();
        assertThat(Release.NEWEST_KNOWN).isSortedAccordingTo(Comparator.comparing(Release::minor));
        assertThat(Release.NEWEST_KNOWN)
                .allSatisfy(release -> assertThat(FlagTable.of(release).flags())
                        .filteredOn(flag -> invocation.ownFlag(flag.name()).isPresent())
                        .hasSize(15));
    }

    @Test
    void everyFlagOrChoiceThatAReleaseDropsHasASuccessorInItOrAReason() {
        List<String> explained = new ArrayList<>();
        for (Release before : Release.NEWEST_KNOWN.subList(0, Release.NEWEST_KNOWN.size() - 1)) {
            FlagTable next = FlagTable.of(Release.newestOf(before.minor() + 1).orElseThrow());
            for (Flag flag : FlagTable.of(before).flags()) {
                Flag kept = next.named(flag.name()).orElse(null);
                if (kept != null) {
                    flag.choices().stream()
                            .filter(choice -> !kept.choices().contains(choice))
                            .forEach(choice -> explained.add(flag.name() + "=" + choice));
                } else if (flag.successor().isEmpty()) {
                    explained.add(flag.name());
                } else {
                    Flag successor = next.named(flag.successorName()).orElseThrow(() -> new AssertionError(flag));
                    String[] sides = flag.successor().split("=", 2);
                    assertThat(sides.length == 1 || successor.choices().contains(sides[1]))
                            .as(flag.name())
                            .isTrue();
                }
            }
        }

        assertThat(DataFile.rows("dropped.tsv").stream().map(row -> row[0]))
                .containsExactlyInAnyOrderElementsOf(explained);
        assertThat(explained)
                .isNotEmpty()
                .allSatisfy(setting -> assertThat(
                                RemovedFlag.named(setting).orElseThrow().reason())
                        .isNotBlank());
    }

    @ParameterizedTest
    @CsvSource({"3.5.31, false", "3.5.32, true", "3.6.12, false", "3.6.13, true", "3.9.0, true"})
    void aLaterRowWinsFromItsPatchRelease(String release, boolean hasChoice) {
        Flag flag = FlagTable.of(Release.parse(release)).named("v2-deprecation").orElseThrow();
        assertThat(flag.choices().contains("write-only-skip-check")).isEqualTo(hasChoice);
    }
}

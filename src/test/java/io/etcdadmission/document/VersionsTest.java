package io.etcdadmission.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.zafarkhaja.semver.Version;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class VersionsTest {
    private static final Pattern GRAMMAR = Pattern.compile("N\\.N\\.N(-P(\\.P)*)?(\\+B(\\.B)*)?"
            .replace("P", "(N|[0-9]*[a-z-][0-9a-z-]*)")
            .replace("B", "[0-9a-z-]+")
            .replace("N", "(0|[1-9][0-9]*)"));

    @Property(seed = "1", tries = 20_000)
    void acceptsExactlyTheStandardsGrammar(@ForAll("nearVersions") String text) {
        assertThat(Versions.parse(text).isPresent())
                .isEqualTo(GRAMMAR.matcher(text).matches());
    }

    @Provide
    Arbitrary<String> nearVersions() {
        Arbitrary<String> start = Arbitraries.of("", "3.", "3.5.", "3.5.0", "3.5.0-", "3.5.0+", "3.5.0-a.");
        Arbitrary<String> rest = Arbitraries.of(
                        "0", "0", "1", "9", "a", "-", "-", ".", ".", "+", "_", " ", "\n", "٩", "é")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
        return Combinators.combine(start, rest).as(String::concat);
    }

    @Example
    void ordersAsTheStandardDoes() {
        List<Version> ascending = Stream.of(
                        "3.4.45",
                        "3.5.0-2",
                        "3.5.0-10",
                        "3.5.0-999",
                        "3.5.0-9999999999",
                        "3.5.0--",
                        "3.5.0-1a",
                        "3.5.0-RC",
                        "3.5.0-alpha",
                        "3.5.0-alpha.2",
                        "3.5.0-alpha.11",
                        "3.5.0-alpha.-",
                        "3.5.0-alpha-1",
                        "3.5.0-rc10",
                        "3.5.0-rc9",
                        "3.5.0",
                        "3.5.9",
                        "3.5.10",
                        "3.10.0",
                        "4.0.0")
                .map(text -> Versions.parse(text).orElseThrow())
                .toList();
        for (int i = 0; i < ascending.size(); i++) {
            for (int j = 0; j < ascending.size(); j++) {
                assertThat(Integer.signum(Versions.PRECEDENCE.compare(ascending.get(i), ascending.get(j))))
                        .as("%s against %s", ascending.get(i), ascending.get(j))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
    }

    @Example
    void refusesWhatIsPastItsLimits() {
        assertThat(Versions.parse("3.5.0-" + "a".repeat(4090))).isPresent();
        assertThat(Versions.parse("3.5.0-" + "a".repeat(4091))).isEmpty();
        assertThat(Versions.parse("9223372036854775808.0.0")).isEmpty();
    }
}

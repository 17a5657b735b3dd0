package io.etcdadmission.source.repository;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExclusionTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            renovate.json   | .            | a/b/renovate.json  | true
            *.json          | a/b.json     | ''                 | true
            vendor          | vendor/a.yaml| ''                 | true
            vendor/         | .            | a/vendor           | true
            vendor          | /vendor/repo | a.yaml             | false
            apps/*/tests    | .            | apps/db/tests      | true
            apps/*/tests    | .            | apps/db/x/tests    | false
            apps/*/tests    | apps         | db/tests           | true
            ./apps/db       | /repo        | apps/db            | true
            /apps           | .            | x/apps             | false
            /repo/apps      | /repo        | apps               | true
            **/tests/*.yaml | .            | tests/a.yaml       | true
            a/**/b.yaml     | .            | a/b.yaml           | true
            charts/**       | .            | charts/db/a.yaml   | true
            *.{json,yml}    | .            | a.yaml             | false
            .*              | .            | ''                 | false
            .*              | ../repo      | a.yaml             | false
            """)
    void aPatternMatchesAsInGitignore(String glob, Path argument, String below, boolean isExcluded) {
        assertThat(new Exclusion(glob).matches(argument, Path.of(below))).isEqualTo(isExcluded);
    }
}

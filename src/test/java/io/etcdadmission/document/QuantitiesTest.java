package io.etcdadmission.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "1.5Gi, 1610612736",
        "+020Ki, 20480",
        "1Ei, 1152921504606846976",
        "1E, 1e18",
        "1E3, 1000",
        "2k, 2000",
        "500m, 0.5",
        "3u, 0.000003",
        "-.5, -0.5",
        "5., 5",
        "1.0000000001, 1.000000001",
        "0.1n, 1e-9",
        "0.0Gi, 0",
        "Ti, 0",
        "n, 0",
        "1e-999999999, 1e-9",
        "1e999999999, 1e999999999",
        "0e-999999999, 0"
    })
    void readsTheAmount(String text, BigDecimal amount) {
        assertThat(Quantities.parse(TextNode.valueOf(text))).contains(amount.stripTrailingZeros());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " ", "20GB", "20K", "20gi", "20 Gi", "1e1.5", "1e", "1,5", "1.2.3", "0x10", "٥", "Pi", "e-10"
            })
    void refusesWhatKubernetesCannotDecode(String text) {
        assertThat(Quantities.parse(TextNode.valueOf(text))).isEmpty();
    }

    @Test
    void refusesMoreThanAThousandCharacters() {
        assertThat(Quantities.parse(TextNode.valueOf("1".repeat(1000)))).isPresent();
        assertThat(Quantities.parse(TextNode.valueOf("1".repeat(1001)))).isEmpty();
    }

    @Test
    void theShortCutAgreesWithTheGrammar() {
        for (String number : List.of(
                "0", "00", "1", "1.", "1.5", "0.0001", "007", "999999", "9999999", "1.23456", "1..2", ".5", "",
                "10.00")) {
            for (String suffix : List.of("", "m", "Mi", "Gi", "G", "mi", " ", "e3")) {
                assertThat(Quantities.parse(number + suffix))
                        .as(number + suffix)
                        .isEqualTo(Quantities.parseAny(number + suffix));
            }
        }
    }
}

package io.etcdadmission.etcd;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fuzzing;
import io.etcdadmission.document.Quantities;
import io.etcdadmission.document.Versions;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

class GoValuesFuzzTest extends Fuzzing {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?[1-9][0-9]*");

    @Override
    protected Stream<String> seeds() {
        return Stream.of(
                "0",
                "-9223372036854775808",
                "18446744073709551615",
                "0x_1f",
                "0b101",
                "0o17",
                "1_000",
                "1h30m",
                "-1.5h",
                ".5µs",
                "2562047h47m16.854775807s",
                " a,b,,c ",
                "true",
                "1.5Gi",
                "500m",
                "1e-9",
                "+.E",
                "3.5.9-rc.1+build");
    }

    @Override
    protected void check(byte[] input) {
        String text = text(input);
        checkIntegers(text);
        GoValues.parseDuration(text)
                .ifPresent(span -> assertThat(GoValues.parseDuration(span.toNanos() + "ns"))
                        .contains(span));
        assertThat(GoValues.entries(text).toList()).isEqualTo(List.of(text.split(",", -1)));
        assertThat(GoValues.trim(" " + text + "\u00a0")).isEqualTo(GoValues.trim(text));
        Quantities.parse(text)
                .ifPresent(amount -> assertThat(
                                Quantities.amountOf(new Quantity(text, "")).signum())
                        .isEqualTo(amount.signum()));
        Versions.parse(text).ifPresent(version -> {
            assertThat(version).hasToString(text);
            assertThat(Versions.PRECEDENCE.compare(version, version)).isZero();
        });
    }

    private static void checkIntegers(String text) {
        Optional<BigInteger> signed = GoValues.parseInt(text);
        Optional<BigInteger> unsigned = GoValues.parseUint(text, Long.SIZE);
        signed.ifPresent(number -> assertThat(GoValues.parseInt(Long.toString(number.longValueExact())))
                .contains(number));
        unsigned.filter(number -> number.bitLength() < Long.SIZE)
                .ifPresent(number -> assertThat(signed).contains(number));
        if (DECIMAL.matcher(text).matches()) {
            assertThat(signed).isEqualTo(byJava(text)).isEqualTo(GoValues.parseDecimal(text));
        }
    }

    private static Optional<BigInteger> byJava(String decimal) {
        try {
            return Optional.of(BigInteger.valueOf(Long.parseLong(decimal)));
        } catch (NumberFormatException tooLarge) {
            return Optional.empty();
        }
    }
}

package io.etcdadmission.cli;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/** Rejects a flag's value with a message that says which values are valid. */
public final class Choices {
    private Choices() {}

    public static <E extends Enum<E>> E oneOf(List<E> choices, String text, String expectation) {
        return choices.stream()
                .filter(choice -> choice.name().toLowerCase(Locale.ROOT).equals(text))
                .findFirst()
                .orElseThrow(() -> isNot(text, expectation));
    }

    public static TypeConversionException isNot(String text, String expectation) {
        return new TypeConversionException("'" + text + "' is not " + expectation);
    }
}

package io.etcdadmission.cli;

import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.policy.kubernetes.Syntax;
import io.etcdadmission.report.Output;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags that several commands have, with errors that say which values are valid. */
public final class Converters {
    private Converters() {}

    public static <E extends Enum<E>> E oneOf(List<E> choices, String text, String expectation) {
        return choices.stream()
                .filter(choice -> choice.name().toLowerCase(Locale.ROOT).equals(text))
                .findFirst()
                .orElseThrow(() -> isNot(text, expectation));
    }

    public static TypeConversionException isNot(String text, String expectation) {
        return new TypeConversionException("'" + text + "' is not " + expectation);
    }

    /** Rejects an invalid namespace name. Otherwise a script with an unset variable would check the wrong namespace. */
    static final class NamespaceName implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (!Syntax.DNS_LABEL.accepts(text)) {
                throw isNot(text, "a namespace; use a-z, 0-9 and '-'");
            }
            return text;
        }
    }

    /** Reads a release of etcd from the command line. */
    static final class ReleaseName implements ITypeConverter<Release> {
        @Override
        public Release convert(String text) {
            return Versions.releaseOfTag(text.strip())
                    .orElseThrow(() -> isNot(text, "a release of etcd 3; write one such as 3.6.5 or 3.6"));
        }
    }

    /** Reads {@code -o} for the commands that have only these two formats. */
    static final class TextOrJson implements ITypeConverter<Output> {
        @Override
        public Output convert(String text) {
            return oneOf(List.of(Output.TEXT, Output.JSON), text, "a format; use text or json");
        }
    }
}

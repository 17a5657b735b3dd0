package io.etcdadmission.cli.serve;

import static io.etcdadmission.cli.Converters.isNot;
import static io.etcdadmission.cli.Converters.oneOf;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;
import picocli.CommandLine.ITypeConverter;

/** Parses flag values, with errors that say which values are valid. */
final class FlagValues {
    private FlagValues() {}

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65535) {
                throw isNot(text, "a port; use 1 to 65535, or 0 for any free one");
            }
            return Integer.valueOf(text);
        }
    }

    static final class Verbosity implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,9}")) {
                throw isNot(text, "a verbosity; use 0 or more");
            }
            return Integer.valueOf(text);
        }
    }

    static final class Address implements ITypeConverter<InetAddress> {
        @Override
        public InetAddress convert(String text) {
            try {
                return InetAddress.getByName(text);
            } catch (UnknownHostException e) {
                throw isNot(text, "an address; use one such as 127.0.0.1");
            }
        }
    }

    static final class Delay implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            if (text.equals("0")) {
                return Duration.ZERO;
            }
            if (text.isEmpty() || !text.matches("(\\d{1,6}h)?(\\d{1,6}m)?(\\d{1,6}s)?(\\d{1,6}ms)?")) {
                throw isNot(text, "a duration; use whole numbers with units, such as 10s or 1m30s");
            }
            return DurationFormatterUtils.parse(text, DurationFormat.Style.COMPOSITE);
        }
    }

    static final class LogFormatName implements ITypeConverter<ServeOptions.LogFormat> {
        @Override
        public ServeOptions.LogFormat convert(String text) {
            return oneOf(List.of(ServeOptions.LogFormat.values()), text, "a log format; use text or json");
        }
    }
}

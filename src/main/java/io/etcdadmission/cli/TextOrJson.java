package io.etcdadmission.cli;

import io.etcdadmission.report.Output;
import java.util.List;
import picocli.CommandLine.ITypeConverter;

/** Reads {@code -o} for the commands that have only these two formats. */
final class TextOrJson implements ITypeConverter<Output> {
    @Override
    public Output convert(String text) {
        return Choices.oneOf(List.of(Output.TEXT, Output.JSON), text, "a format; use text or json");
    }
}

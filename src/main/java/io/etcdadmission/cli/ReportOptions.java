package io.etcdadmission.cli;

import io.etcdadmission.policy.Policy;
import io.etcdadmission.report.Console;
import io.etcdadmission.report.Output;
import io.etcdadmission.report.Report;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The flags of the commands that report on objects. */
final class ReportOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = OutputName.class,
            description = "text (the default), json, sarif, github, gitlab or junit.")
    private Output output = Output.TEXT;

    @Option(names = "--fail-on-warn", description = "Exit with 1 on a warning too.")
    private boolean failsOnWarning;

    @Option(names = "--allow-empty", description = "Exit with 0 instead of 2 when there is nothing to check.")
    private boolean allowsEmpty;

    boolean isText() {
        return output == Output.TEXT;
    }

    Report open(CommandLine commandLine, Console console, Policy policy) {
        return output.report(
                console, policy, () -> commandLine.getCommandSpec().version()[0].split(" ", 2)[1]);
    }

    /** Returns the exit code. {@code whenEmpty} says why there may have been nothing to check, and what to do. */
    int finish(Report report, String whenEmpty) {
        if (report.isEmpty() && !allowsEmpty) {
            report.fail(null, "nothing was checked, as " + whenEmpty + ", or pass --allow-empty");
        }
        return report.finish(failsOnWarning);
    }

    static final class OutputName implements CommandLine.ITypeConverter<Output> {
        @Override
        public Output convert(String text) {
            return Converters.oneOf(
                    List.of(Output.values()), text, "a format; use text, json, sarif, github, gitlab or junit");
        }
    }
}

package io.etcdadmission.cli;

import io.etcdadmission.report.Console;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command needs of the command line that has called it. */
@Command(footerHeading = "%nExamples:%n", sortOptions = false)
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec spec;

    protected CommandLine commandLine() {
        return spec.commandLine();
    }

    protected PrintWriter out() {
        return commandLine().getOut();
    }

    protected Console console() {
        return consoleOf(commandLine());
    }

    public static Console consoleOf(CommandLine commandLine) {
        return new Console(commandLine.getOut(), commandLine.getErr());
    }
}

package io.etcdadmission.cli;

import io.etcdadmission.report.Stderr;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command needs of the command line that has called it. */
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

    protected PrintWriter err() {
        return commandLine().getErr();
    }

    /** Prints a line to standard error, after all that has been written to standard output. */
    protected void tell(String message) {
        out().flush();
        Stderr.print(err(), message);
    }

    protected ParameterException badUsage(String message) {
        return new ParameterException(commandLine(), message);
    }
}

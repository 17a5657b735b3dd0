package io.etcdadmission.cli;

import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "completion",
        description = "Prints the script that completes commands and flags in bash and zsh.",
        footerHeading = "%nExample:%n",
        footer = "  source <(etcd-admission completion)")
public final class CompletionCommand extends Subcommand {
    private final Supplier<CommandLine> everyCommand;

    public CompletionCommand(Supplier<CommandLine> everyCommand) {
        this.everyCommand = everyCommand;
    }

    @Override
    public Integer call() {
        out().print(AutoComplete.bash(commandLine().getCommandSpec().root().name(), everyCommand.get()));
        return ExitCode.OK;
    }
}

package io.etcdadmission.cli;

import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Prints the script that completes commands and flags in bash and zsh.",
        footerHeading = "%nExample:%n",
        footer = "  source <(etcd-admission completion)")
public final class CompletionCommand implements Runnable {
    private final Supplier<CommandLine> everyCommand;

    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec command;

    public CompletionCommand(Supplier<CommandLine> everyCommand) {
        this.everyCommand = everyCommand;
    }

    @Override
    public void run() {
        command.commandLine().getOut().print(AutoComplete.bash(command.root().name(), everyCommand.get()));
    }
}

package io.etcdadmission;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cli.AuditCommand;
import io.etcdadmission.cli.BadUsage;
import io.etcdadmission.cli.CheckCommand;
import io.etcdadmission.cli.CompletionCommand;
import io.etcdadmission.cli.HelpTexts;
import io.etcdadmission.cli.ResolveCommand;
import io.etcdadmission.cli.RulesCommand;
import io.etcdadmission.cli.Subcommand;
import io.etcdadmission.cli.UpgradeCommand;
import io.etcdadmission.cli.serve.SandboxCommand;
import io.etcdadmission.cli.serve.ServeCommand;
import io.etcdadmission.report.Console;
import io.etcdadmission.report.RunOutput;
import io.etcdadmission.text.Spelling;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The command line. Without a command it serves. */
@Command(
        name = "etcd-admission",
        mixinStandardHelpOptions = true,
        versionProvider = Application.BuildVersion.class,
        scope = ScopeType.INHERIT)
public final class Application {
    private static final List<String> COMMANDS = List.of(
            ServeCommand.NAME, "check", "audit", "upgrade", "resolve", "rules", SandboxCommand.NAME, "completion");

    private Application() {}

    public static void main(String[] args) {
        String[] words = args.length > 0 && !args[0].startsWith("-")
                ? args
                : Stream.concat(Stream.of(ServeCommand.NAME), Stream.of(args)).toArray(String[]::new);
        if (!words[0].equals(ServeCommand.NAME) && !words[0].equals(SandboxCommand.NAME)) {
            System.exit(runToTheEnd(words));
        }
        int exitCode = commandLine(words[0]).execute(words);
        // After a successful start, the web server's threads keep the process alive.
        if (exitCode != ExitCode.OK) {
            System.exit(exitCode);
        }
    }

    private static int runToTheEnd(String[] words) {
        // Not System.out, which hides a failed write, and on JDK 17 follows the locale.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        if (!COMMANDS.contains(words[0])) {
            String fix = Spelling.fix(words[0], COMMANDS, "use " + String.join(", ", COMMANDS));
            new Console(out, err).tell("there is no command " + quoted(words[0]) + "; " + fix);
            return ExitCode.USAGE;
        }
        silenceLibraries();
        try {
            return commandLine(words[0]).setOut(out).setErr(err).execute(words);
        } catch (OutOfMemoryError e) {
            new Console(out, err).tell("out of memory; give java more with -Xmx");
            return RunOutput.FAILED;
        } finally {
            out.flush();
        }
    }

    /** Turns off the libraries' logging, which would mix with the output and takes 0.2 s to set up. */
    private static void silenceLibraries() {
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
    }

    /** Builds a command line with only the named command, so that the webhook loads no other command. */
    public static CommandLine commandLine(String name) {
        return commandLine(List.of(name));
    }

    private static Object command(String name) {
        return switch (name) {
            case "check" -> new CheckCommand();
            case "audit" -> new AuditCommand();
            case "upgrade" -> new UpgradeCommand();
            case "resolve" -> new ResolveCommand();
            case "rules" -> new RulesCommand();
            case SandboxCommand.NAME -> new SandboxCommand();
            case "completion" -> new CompletionCommand(() -> commandLine(COMMANDS));
            default -> new ServeCommand();
        };
    }

    private static CommandLine commandLine(List<String> names) {
        CommandLine root = new CommandLine(new Application());
        names.forEach(name -> root.addSubcommand(command(name)));
        return root.setExpandAtFiles(false)
                .setResourceBundle(new HelpTexts())
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((failure, words) -> reportBadUsage(failure, failure.getCommandLine()))
                .setExecutionExceptionHandler((failure, commandLine, parsed) -> reportFailure(failure, commandLine));
    }

    private static int reportBadUsage(Exception failure, CommandLine commandLine) {
        Subcommand.consoleOf(commandLine).tell(String.valueOf(failure.getMessage()));
        return ExitCode.USAGE;
    }

    // picocli's own exit code for this, 1, would read as a denial.
    private static int reportFailure(Exception failure, CommandLine commandLine) {
        if (failure instanceof BadUsage) {
            return reportBadUsage(failure, commandLine);
        }
        Subcommand.consoleOf(commandLine).tell("this is a fault in etcd-admission; please report it with what follows");
        failure.printStackTrace(commandLine.getErr());
        return RunOutput.FAILED;
    }

    static final class BuildVersion implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            Properties build = new Properties();
            try (InputStream file = Application.class.getResourceAsStream("/META-INF/build-info.properties")) {
                build.load(file);
            }
            return new String[] {"etcd-admission " + build.getProperty("build.version")};
        }
    }
}

package io.etcdadmission;

import io.etcdadmission.cli.RulesCommand;
import io.etcdadmission.cluster.UserText;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command line. Without a command it serves. */
@Command(
        name = "etcd-admission",
        description = "Guards Kubernetes EtcdCluster objects. The default command is serve.",
        subcommands = ServeCommand.class,
        mixinStandardHelpOptions = true,
        versionProvider = Application.BuildVersion.class,
        scope = ScopeType.INHERIT)
public final class Application {
    private Application() {}

    public static void main(String[] args) {
        CommandLine commandLine = commandLine();
        int exitCode = commandLine.execute(
                withCommand(args, commandLine.getSubcommands().keySet()));
        // After a successful start, the web server's threads keep the process alive.
        if (exitCode != ExitCode.OK) {
            System.exit(exitCode);
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new Application())
                .addSubcommand(new RulesCommand(new PolicyOptions()))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler(Application::reportBadUsage);
    }

    private static String[] withCommand(String[] args, Set<String> commands) {
        boolean named = args.length > 0 && commands.contains(args[0]);
        return named
                ? args
                : Stream.concat(Stream.of(ServeCommand.NAME), Stream.of(args)).toArray(String[]::new);
    }

    private static int reportBadUsage(ParameterException failure, String[] args) {
        printError(failure.getCommandLine(), String.valueOf(failure.getMessage()));
        return ExitCode.USAGE;
    }

    static void printError(CommandLine commandLine, String message) {
        commandLine.getErr().println("etcd-admission: " + UserText.oneLine(message));
    }

    static final class BuildVersion implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            String version = PropertiesLoaderUtils.loadAllProperties("META-INF/build-info.properties")
                    .getProperty("build.version");
            return new String[] {"etcd-admission " + version};
        }
    }
}

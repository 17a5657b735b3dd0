package io.etcdadmission.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.cli.manifest.Manifests;
import io.etcdadmission.cli.report.Terminal;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.etcd.Release;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The arguments of the commands that read manifests. */
final class InputOptions {
    @Parameters(
            paramLabel = "PATH",
            description = "A YAML or JSON file, a folder of them, or - for standard input, which is the default.")
    private List<String> paths = List.of();

    @Option(
            names = "--etcd-version",
            paramLabel = "VERSION",
            converter = ReleaseName.class,
            description =
                    "The release of etcd, such as 3.6.5, for input that states none: a configuration file, or an image with the tag latest.")
    private @Nullable Release release;

    List<String> paths() {
        return paths.isEmpty() ? List.of(Manifests.STANDARD_INPUT) : paths;
    }

    boolean areGiven() {
        return !paths.isEmpty();
    }

    ClusterReader reader(ObjectMapper mapper) {
        return new ClusterReader(mapper, Optional.ofNullable(release));
    }

    /** Refuses paths that cannot be read, among these and the others of the command. */
    void requireSound(CommandLine commandLine, List<String> others) {
        String command = commandLine.getCommandName();
        List<String> all = Stream.concat(paths().stream(), others.stream()).toList();
        if (paths.isEmpty() && Terminal.INPUT.isAttached()) {
            throw new ParameterException(
                    commandLine,
                    command + " needs a file, a folder, or - for standard input; see " + command + " --help");
        }
        if (Collections.frequency(all, Manifests.STANDARD_INPUT) > 1) {
            throw new ParameterException(
                    commandLine,
                    "standard input can be read once; name a file for the manifests"
                            + (others.isEmpty() ? "" : " or for --old"));
        }
        if (all.contains("")) {
            throw new ParameterException(commandLine, "a path is empty; write . for the current folder");
        }
    }
}

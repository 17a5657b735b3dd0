package io.etcdadmission.cli;

import io.etcdadmission.admission.Json;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.report.Terminal;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.repository.Exclusion;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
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
            converter = Converters.ReleaseName.class,
            description =
                    "The release of etcd, such as 3.6.5, for input that states none: a configuration file, or an image with the tag latest.")
    private @Nullable Release release;

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            converter = ExclusionPattern.class,
            description = "Leave out the files and folders that match, as in .gitignore. Can be repeated.")
    private List<Exclusion> exclusions = List.of();

    List<String> paths() {
        return paths.isEmpty() ? List.of(Manifests.STANDARD_INPUT) : paths;
    }

    /** For a flag that works on a repository, and so has no use for standard input. */
    void defaultToCurrentFolder() {
        if (paths.isEmpty()) {
            paths = List.of(".");
        }
    }

    boolean excludes(Path argument, Path below) {
        return exclusions.stream().anyMatch(exclusion -> exclusion.matches(argument, below));
    }

    boolean areGiven() {
        return !paths.isEmpty();
    }

    ClusterReader reader() {
        return new ClusterReader(Json.newMapper(), Optional.ofNullable(release));
    }

    /** Refuses paths that cannot be read, among these and the others of the command. */
    void requireSound(String command, List<String> others) {
        List<String> all = Stream.concat(paths().stream(), others.stream()).toList();
        if (paths.isEmpty() && Terminal.INPUT.isAttached()) {
            throw new BadUsage(
                    command + " needs a file, a folder, or - for standard input; see " + command + " --help");
        }
        if (Collections.frequency(all, Manifests.STANDARD_INPUT) > 1) {
            throw new BadUsage("standard input can be read once; name a file for the manifests"
                    + (others.isEmpty() ? "" : " or for --old"));
        }
        if (all.contains("")) {
            throw new BadUsage("a path is empty; write . for the current folder");
        }
    }

    static final class ExclusionPattern implements ITypeConverter<Exclusion> {
        @Override
        public Exclusion convert(String text) {
            try {
                return new Exclusion(text);
            } catch (PatternSyntaxException e) {
                throw Converters.isNot(text, "a pattern; close each [ and {, or put a backslash before it");
            }
        }
    }
}

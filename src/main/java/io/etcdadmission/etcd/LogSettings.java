package io.etcdadmission.etcd;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What etcd refuses among its logging flags taken together. */
final class LogSettings {
    private static final String LOGGER = "logger";
    static final String OUTPUTS = "log-outputs";
    private static final String OLD_OUTPUTS = "log-output";
    private static final String PACKAGE_LEVELS = "log-package-levels";
    static final String ROTATION = "enable-log-rotation";
    static final String ROTATION_SETTINGS = "log-rotation-config-json";
    static final String JOURNAL = "systemd/journal";
    // The logger reads each output as a URL.
    private static final Pattern OTHER_SCHEME = Pattern.compile("(?is)(?!file:)[a-z][a-z0-9+.-]*+:.*");
    private static final String DEFAULT = "default";
    private static final Set<String> STREAMS = Set.of(DEFAULT, "stdout", "stderr");
    private static final Pattern PACKAGE_LEVEL =
            Pattern.compile("[^=]*=(?:CRITICAL|ERROR|WARNING|NOTICE|INFO|DEBUG|TRACE|[CEWNIDT0-5])");

    private LogSettings() {}

    /** With the old logger, {@code debug} overrides the level, which is then never parsed. */
    static boolean mayIgnoreLevel(Configuration configuration) {
        return configuration.mayBeOn("debug") && !usesLogger(configuration, "zap");
    }

    static boolean usesLogger(Configuration configuration, String logger) {
        String byDefault = configuration.release().isBefore(3, 5, 0) ? "capnslog" : "zap";
        return configuration.text(LOGGER, byDefault).equals(Optional.of(logger));
    }

    /** The log outputs other than the standard streams, as the logger will open them. */
    static Stream<String> files(Configuration configuration) {
        return outputs(configuration, OUTPUTS).stream()
                .filter(output -> usesLogger(configuration, "zap") && !STREAMS.contains(output))
                .filter(output ->
                        !output.isEmpty() && !OTHER_SCHEME.matcher(output).matches())
                .map(output -> output.replaceFirst("^file://", ""))
                .sorted();
    }

    static void check(Configuration configuration, Consumer<ConfigError> report) {
        if (configuration.isAnyWritten(List.of(OUTPUTS, OLD_OUTPUTS, ROTATION))) {
            checkOutputs(configuration).ifPresent(report);
            checkRotation(configuration).ifPresent(report);
        }
    }

    private static Optional<ConfigError> checkOutputs(Configuration configuration) {
        Set<String> outputs = outputs(configuration, OUTPUTS);
        Set<String> oldOutputs = outputs(configuration, OLD_OUTPUTS);
        if (outputs.isEmpty() || oldOutputs.isEmpty()) {
            return Optional.empty();
        }
        if (configuration.release().isBefore(3, 4, 0)) {
            return readsOutputs(configuration)
                            && !STREAMS.contains(
                                    configuration.text(OLD_OUTPUTS, DEFAULT).orElseThrow())
                    ? configuration.error(
                            OLD_OUTPUTS, "takes just one of default, stdout and stderr", "use one of those")
                    : Optional.empty();
        }
        // In all other cases, etcd ignores the old flag.
        if (oldOutputs.size() > 1
                ? oldOutputs.size() >= outputs.size()
                : outputs.equals(oldOutputs) && !outputs.contains(DEFAULT)) {
            return configuration.error(OLD_OUTPUTS, "clashes with its successor", "set only " + OUTPUTS, OUTPUTS);
        }
        return checkForLogger(configuration, outputs);
    }

    private static Optional<ConfigError> checkForLogger(Configuration configuration, Set<String> outputs) {
        if (usesLogger(configuration, "capnslog")) {
            return readsOutputs(configuration) && (outputs.size() > 1 || !STREAMS.containsAll(outputs))
                    ? configuration.error(
                            OUTPUTS,
                            "takes just one of default, stdout and stderr with this release's default logger",
                            "use one of those",
                            LOGGER)
                    : Optional.empty();
        }
        if (!usesLogger(configuration, "zap")) {
            return Optional.empty();
        }
        if (outputs.size() > 1 && (outputs.contains(DEFAULT) || outputs.contains(JOURNAL))) {
            return configuration.error(
                    OUTPUTS, "takes default or systemd/journal only on its own", "write stderr in its place");
        }
        return outputs.stream()
                .filter(output -> output.isEmpty()
                        || (!configuration.mayBeOn(ROTATION)
                                && OTHER_SCHEME.matcher(output).matches()))
                .min(Comparator.naturalOrder())
                .flatMap(output -> configuration
                        .setting(OUTPUTS)
                        .map(setting -> ConfigError.toValue(
                                setting,
                                "takes stdout, stderr and paths of files",
                                output,
                                "remove that part of the list")));
    }

    private static Optional<ConfigError> checkRotation(Configuration configuration) {
        if (!configuration.isSetTo(ROTATION, true)) {
            return Optional.empty();
        }
        Set<String> outputs = outputs(configuration, OUTPUTS);
        long files =
                outputs.stream().filter(output -> !STREAMS.contains(output)).count();
        if (files > 1 || (files == 0 && outputs.size() == 1)) {
            return configuration.error(ROTATION, "needs one file in " + OUTPUTS, "name one, or remove this", OUTPUTS);
        }
        return configuration
                .setting(ROTATION_SETTINGS)
                .filter(setting -> setting.isLiteral() && !setting.isEmpty())
                .flatMap(setting -> LogRotation.check(setting, files > 0));
    }

    /** Whether the old logger reads the outputs. It stops earlier if it cannot parse the package levels. */
    private static boolean readsOutputs(Configuration configuration) {
        return configuration
                .text(PACKAGE_LEVELS, "*=INFO")
                .filter(levels -> GoValues.entries(levels).allMatch(PACKAGE_LEVEL.asMatchPredicate()))
                .isPresent();
    }

    /** Empty when the value is not known. */
    private static Set<String> outputs(Configuration configuration, String flag) {
        return configuration.text(flag, DEFAULT).stream()
                .flatMap(GoValues::entries)
                .collect(Collectors.toSet());
    }
}

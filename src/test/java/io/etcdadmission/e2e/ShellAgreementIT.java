package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.etcdadmission.shell.Host;
import io.etcdadmission.shell.Launch;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.shell.Text;
import io.etcdadmission.shell.Truth;
import io.etcdadmission.shell.Unfollowable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the reader of scripts predicts is what a stand-in for etcd gets from a real shell. */
class ShellAgreementIT {
    private static final int SCRIPTS = Integer.getInteger("agreement.scripts", 1_000);
    private static final String STAND_IN = """
        #!/bin/sh
        { for word in "$@"; do printf '%s\\0' "$word"; done; printf '\\1'; env -0; printf '\\2'; } >>"$RECEIVED"
        """;

    private static final Host HOST = new Host() {
        @Override
        public boolean isServer(List<Text> words) {
            return words.get(0).toString().equals("etcd");
        }

        @Override
        public Optional<Text> read(String path) {
            return Optional.empty();
        }

        @Override
        public Truth exists(String path, char kind) {
            return Truth.UNKNOWN;
        }

        @Override
        public boolean mayHaveVariable(String name) {
            return false;
        }

        @Override
        public Text hostName() {
            return Text.UNKNOWN;
        }
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash"})
    void etcdGetsWhatIsPredicted(String shell) throws Exception {
        Files.writeString(folder.resolve("etcd"), STAND_IN).toFile().setExecutable(true);
        Map<String, Integer> counts = new TreeMap<>();
        List<String> wrong = new ArrayList<>();
        for (int seed = 0; seed < SCRIPTS; seed++) {
            String script = new Scripts(seed, shell.equals("bash")).script();
            Optional<String> received = receivedFrom(shell, script);
            List<Launch> launches = predictedFor(shell, script);
            boolean agrees = received.isEmpty()
                    || launches.isEmpty()
                    || launches.stream().anyMatch(launch -> fits(launch, received.get()));
            String outcome = received.isEmpty()
                    ? "not started"
                    : launches.isEmpty()
                            ? "given up"
                            : launches.size() == 1
                                            && launches.get(0).words().stream().allMatch(Text::isKnown)
                                    ? "exact"
                                    : "in part";
            counts.merge(outcome, 1, Integer::sum);
            if (!agrees) {
                wrong.add("seed " + seed + ":\n" + script + "\nreceived "
                        + received.get().replace('\0', '|').replaceAll("\\b(?!ETCD_)[A-Z_]+=[^|]*\\|", "")
                        + "\npredicted " + launches);
            }
        }
        System.out.println(shell + ", " + SCRIPTS + " scripts: " + counts + ", " + wrong.size() + " disagreements");
        assertThat(wrong.stream()
                        .sorted(Comparator.comparingInt(String::length))
                        .limit(8))
                .isEmpty();
        assertThat(counts.get("exact")).isGreaterThan(SCRIPTS / 3);
    }

    /** Nothing if the script is left unread. */
    private static List<Launch> predictedFor(String shell, String script) {
        try {
            return new Shell()
                    .follow(
                            List.of(Text.of(shell), Text.of("-c"), Text.at(script, 0)),
                            Maps.transformValues(Scripts.ENVIRONMENT, Text::of),
                            Text.UNKNOWN,
                            HOST)
                    .launches();
        } catch (Unfollowable e) {
            return List.of();
        }
    }

    /** The arguments and variables of the first start. */
    private Optional<String> receivedFrom(String shell, String script) throws Exception {
        Path received = Files.writeString(folder.resolve("received"), "");
        ProcessBuilder run = new ProcessBuilder(shell, "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        run.environment().clear();
        run.environment().putAll(Scripts.ENVIRONMENT);
        run.environment().putAll(Map.of("PATH", folder + ":/usr/bin:/bin", "RECEIVED", received.toString()));
        assertThat(run.start().waitFor(Child.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        return Optional.of(StringUtils.substringBefore(Files.readString(received), "\2"))
                .filter(text -> !text.isEmpty());
    }

    private static boolean fits(Launch launch, String received) {
        String words = launch.words().stream()
                .skip(1)
                .map(word -> word.toString().matches(Text.ANY + "+") ? ".*" : patternOf(word) + "\0")
                .collect(joining());
        Map<String, String> variables = Stream.of(
                        StringUtils.substringAfter(received, "\1").split("\0"))
                .filter(entry -> entry.startsWith("ETCD_"))
                .collect(toMap(
                        entry -> StringUtils.substringBefore(entry, "="),
                        entry -> StringUtils.substringAfter(entry, "=")));
        Map<String, Launch.Export> predicted = Maps.filterKeys(launch.variables(), name -> name.startsWith("ETCD_"));
        return StringUtils.substringBefore(received, "\1").matches("(?s)" + words)
                && (launch.mayHaveMoreVariables() || predicted.keySet().containsAll(variables.keySet()))
                && predicted.entrySet().stream()
                        .allMatch(variable -> variables.containsKey(variable.getKey())
                                && variables
                                        .get(variable.getKey())
                                        .matches("(?s)"
                                                + patternOf(variable.getValue().value())));
    }

    /** An unknown part may be any text. */
    private static String patternOf(Text text) {
        return Stream.of(text.toString().split(Text.ANY + "+", -1))
                .map(Pattern::quote)
                .collect(joining(".*"));
    }
}

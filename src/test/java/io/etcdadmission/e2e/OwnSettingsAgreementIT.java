package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import io.etcdadmission.document.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the verdicts of {@code check} on whole command lines, environments and configuration files to a real etcd. */
@ExtendWith(KubeTools.class)
@ParameterizedClass
@MethodSource("io.etcdadmission.e2e.Agreement#builds")
class OwnSettingsAgreementIT {
    private static final int SETS = Integer.getInteger("agreement.cases", 40);

    /** A file does not show whether its member has data, so these mistakes only get a warning there. */
    static final String ONLY_ON_A_FIRST_START = "a member that already has data skips this check";

    /** How etcd complains of the kinds of miss that the docs list. */
    private static final Pattern KNOWN_MISS = Pattern.compile("listen unix /absent|got \\[\"stderr\" \"stderr\"]");

    private record Outcome(FlagSet set, List<String> denials, boolean isWarned, Trial trial) {
        boolean agrees() {
            return trial.works() ? denials.isEmpty() : !denials.isEmpty() || isWarned || isKnownMiss();
        }

        boolean isKnownMiss() {
            return !trial.works() && denials.isEmpty() && !isWarned && isListedMiss(set, trial);
        }

        @Override
        public String toString() {
            return "\n" + (trial.works() ? "FALSE DENIAL " + denials : "MISS " + trial.complaint()) + " for " + set;
        }
    }

    @Parameter
    String build;

    @TempDir
    Path folder;

    private RealEtcd etcd;
    private String version;
    private OwnSettings settings;

    static boolean isListedMiss(FlagSet set, Trial trial) {
        boolean hasExponent = set.extraArgs().stream().anyMatch(line -> line.endsWith(": 1e4"))
                && trial.output().contains("cannot unmarshal string");
        return hasExponent || KNOWN_MISS.matcher(trial.output()).find();
    }

    @BeforeEach
    void findEtcd() throws Exception {
        etcd = Agreement.etcdOf(build, folder);
        version = etcd.version();
        settings =
                new OwnSettings(Agreement.SEED, Versions.releaseOfTag(version).orElseThrow());
    }

    @Test
    void commandLines() throws Exception {
        assertAgreement("command lines", settings::nextCommandLine);
    }

    @Test
    void variables() throws Exception {
        for (Outcome outcome : assertAgreement("environments", settings::nextVariables)) {
            if (outcome.trial.works()) {
                List<String> lines = new ArrayList<>();
                outcome.set.inAPod().env().forEach((name, value) -> lines.add(name + "='" + value + "'"));
                assertThat(check(
                                        "etcd.env",
                                        lines.stream()
                                                .filter(line -> line.matches("\\w+=.*"))
                                                .toList())
                                .denials())
                        .as("as a file: %s", lines)
                        .isEmpty();
            }
        }
    }

    @Test
    void configurationFiles() throws Exception {
        assertAgreement("configuration files", settings::nextConfigFile);
    }

    private List<Outcome> assertAgreement(String what, Supplier<FlagSet> sets) throws Exception {
        List<Outcome> outcomes =
                Agreement.runAll(Stream.generate(sets).limit(SETS).map(set -> () -> tryOne(set)));
        long working =
                outcomes.stream().filter(outcome -> outcome.trial.works()).count();
        List<Outcome> disagreements =
                outcomes.stream().filter(outcome -> !outcome.agrees()).toList();
        System.out.printf(
                "etcd %s, seed %d: %d %s, %d took a write, %d failed with only a warning, %d known misses, %d disagreements%n",
                version,
                Agreement.SEED,
                SETS,
                what,
                working,
                outcomes.stream()
                        .filter(outcome -> !outcome.trial.works() && outcome.denials.isEmpty() && outcome.isWarned)
                        .count(),
                outcomes.stream().filter(Outcome::isKnownMiss).count(),
                disagreements.size());
        assertThat(disagreements).isEmpty();
        assertThat(working).isBetween(SETS / 5L, SETS * 4L / 5);
        return outcomes;
    }

    private Outcome tryOne(FlagSet set) throws Exception {
        boolean isFile = set.launcher() == FlagSet.Launcher.CONFIG_FILE;
        CommandRun check = SettingsFile.writeWithoutData(set, version, folder).run("check");
        assertThat(check.json().at("/summary/checked").asInt())
                .as("%s: %s", set, check.err())
                .isOne();
        List<String> denials = check.denials();
        boolean isWarned = isFile && check.out().contains(ONLY_ON_A_FIRST_START);
        Trial trial = Trial.ofAWrite(etcd, set, Agreement.USUAL_START);
        // The member may only be slow, or another process may have taken its free port first.
        boolean isSurprise = !trial.works() && denials.isEmpty() && !isWarned;
        return new Outcome(
                set, denials, isWarned, isSurprise ? Trial.ofAWrite(etcd, set, Agreement.SLOWEST_START) : trial);
    }

    private CommandRun check(String name, List<String> lines) throws IOException {
        Path file = Files.write(Files.createTempDirectory(folder, "input").resolve(name), lines);
        CommandRun run = CommandRun.of("check", "--forms=all", "--etcd-version=" + version, "-o=json", file);
        assertThat(run.json().at("/summary/checked").asInt())
                .as("%s: %s", lines, run.err())
                .isOne();
        return run;
    }
}

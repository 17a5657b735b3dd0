package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Release;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Starts a real etcd with what {@code check --fix} makes of broken settings. */
@ExtendWith(KubeTools.class)
@ParameterizedClass
@MethodSource("io.etcdadmission.e2e.Agreement#builds")
class FixAgreementIT {
    private static final int SETS = Integer.getInteger("agreement.cases", 60);

    /** The counts are of denials. There is no trial while one is left. */
    private record Outcome(FlagSet fixed, int before, int afterSafe, int afterAll, Trial trial) {
        boolean fails() {
            return trial != null && !trial.works() && !OwnSettingsAgreementIT.isListedMiss(fixed, trial);
        }

        @Override
        public String toString() {
            return "\n" + (trial == null ? "" : trial.complaint()) + " for " + fixed;
        }
    }

    @Parameter
    String build;

    @TempDir
    Path folder;

    @Test
    void whatIsLeftWithoutADenialTakesAWrite() throws Exception {
        RealEtcd etcd = Agreement.etcdOf(build, folder);
        String version = etcd.version();
        Release release = Versions.releaseOfTag(version).orElseThrow();
        FlagSets sets = new FlagSets(Agreement.SEED, release);
        OwnSettings own = new OwnSettings(Agreement.SEED, release);
        List<Supplier<FlagSet>> kinds = List.of(
                sets::next, sets::nextEtcdOptions, own::nextCommandLine, own::nextVariables, own::nextConfigFile);
        List<SettingsFile> broken = new ArrayList<>();
        for (int i = 0; broken.size() < SETS && i < 20 * SETS; i++) {
            SettingsFile file = SettingsFile.write(kinds.get(i % kinds.size()).get(), version, folder);
            if (!file.run("check").denials().isEmpty()) {
                broken.add(file);
            }
        }

        List<Outcome> outcomes = Agreement.runAll(broken.stream().map(file -> () -> fix(file, etcd)));

        List<Outcome> bySafe =
                outcomes.stream().filter(outcome -> outcome.afterSafe == 0).toList();
        int denials = outcomes.stream().mapToInt(Outcome::before).sum();
        System.out.printf(
                "etcd %s, seed %d: %d broken sets with %d denials; safe fixes repair %d denials and %d sets, all fixes %d and %d; %d started, %d took a write%n",
                version,
                Agreement.SEED,
                outcomes.size(),
                denials,
                denials - outcomes.stream().mapToInt(Outcome::afterSafe).sum(),
                bySafe.size(),
                denials - outcomes.stream().mapToInt(Outcome::afterAll).sum(),
                outcomes.stream().filter(outcome -> outcome.afterAll == 0).count(),
                outcomes.stream().filter(outcome -> outcome.trial != null).count(),
                outcomes.stream()
                        .filter(outcome -> outcome.trial != null && outcome.trial.works())
                        .count());
        assertThat(outcomes).hasSize(SETS).noneMatch(Outcome::fails);
        assertThat(bySafe).hasSizeGreaterThan(SETS / 20);
    }

    /** Tries the safe fixes, and the others only if a denial is left. */
    private static Outcome fix(SettingsFile file, RealEtcd etcd) throws Exception {
        int before = file.run("check").denials().size();
        CommandRun safe = file.run("check", "--fix");
        CommandRun all = safe.denials().isEmpty() ? safe : file.run("check", "--fix", "--unsafe-fixes");
        assertThat(all.exitCode()).as(all.err()).isLessThan(2);
        FlagSet fixed = file.read();
        Trial trial = null;
        if (all.denials().isEmpty() && !all.out().contains(OwnSettingsAgreementIT.ONLY_ON_A_FIRST_START)) {
            trial = Trial.ofAWrite(etcd, fixed, Agreement.USUAL_START);
            // The member may only be slow, or another process may have taken its free port first.
            trial = trial.works() ? trial : Trial.ofAWrite(etcd, fixed, Agreement.SLOWEST_START);
        }
        return new Outcome(fixed, before, safe.denials().size(), all.denials().size(), trial);
    }
}

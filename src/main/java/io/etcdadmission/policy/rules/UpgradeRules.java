package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.VERSION;
import static java.util.stream.Collectors.joining;

import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.cluster.Versions;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;

final class UpgradeRules {
    static final Rule VERSION_DOWNGRADE = new Rule(
            "version-downgrade",
            Severity.CORE,
            Scope.CHANGE,
            "A version below the stored one, unless it is the one that the members run (the lowest, if they differ)."
                    + " An unreadable stored version is not compared.",
            UpgradeRules::versionDowngrade);

    static final Rule VERSION_SKIP = new Rule(
            "version-skip",
            Severity.HARMFUL,
            Scope.CHANGE,
            "A new version more than one minor above the running one. etcd upgrades one minor at a time.",
            (write, report) -> Upgrade.of(write).flatMap(UpgradeRules::skip).ifPresent(report));

    static final Rule UPGRADE_PREREQUISITE = new Rule(
            "upgrade-prerequisite",
            Severity.ADVISORY,
            Scope.CHANGE,
            "An upgrade to 3.6 from below 3.5.32, or to 3.7 from below 3.6.11, against etcd's upgrade guides, or to"
                    + " a release that refuses or ignores one of the cluster's flags, values or variables.",
            (write, report) -> {
                Upgrade.of(write).flatMap(UpgradeRules::prerequisite).ifPresent(report);
                settingsOnUpgrade(write, report);
            });

    static final Rule FLAG_DEPRECATED = new Rule(
            "flag-deprecated",
            Severity.ADVISORY,
            Scope.STATE,
            "A flag, value or variable that the next minor release drops.",
            UpgradeRules::deprecated);

    private static final List<Release> PREREQUISITES = List.of(new Release(5, 32, false), new Release(6, 11, false));
    private static final int MAX_STEPS_NAMED = 6;

    private UpgradeRules() {}

    private record Upgrade(Release running, Release wanted) {
        static Optional<Upgrade> of(Write write) {
            String version = write.object().spec().version();
            return version.equals(write.stored().spec().version())
                    ? Optional.empty()
                    : write.object()
                            .release()
                            .flatMap(wanted -> write.runningRelease().map(running -> new Upgrade(running, wanted)));
        }
    }

    private static Optional<Fault> skip(Upgrade upgrade) {
        long skipped = upgrade.wanted.minor() - upgrade.running.minor() - 1;
        if (skipped < 1) {
            return Optional.empty();
        }
        String steps = LongStream.range(upgrade.running.minor() + 1, upgrade.wanted.minor())
                .limit(MAX_STEPS_NAMED)
                .mapToObj(
                        minor -> Release.newestOf(minor).map(Release::toString).orElse("3." + minor))
                .collect(joining(", then ", "", skipped > MAX_STEPS_NAMED ? " and so on" : ""));
        return Optional.of(new Fault(
                VERSION,
                upgrade.wanted + " is more than one minor above " + upgrade.running + ", which the members run",
                "first bring every member to " + steps));
    }

    private static Optional<Fault> prerequisite(Upgrade upgrade) {
        return PREREQUISITES.stream()
                .filter(least -> upgrade.wanted.minor() == least.minor() + 1
                        && upgrade.running.isBefore(least.minor(), least.patch()))
                .findFirst()
                .map(least -> new Fault(
                        VERSION,
                        "the members run " + upgrade.running + ", but an upgrade to 3." + upgrade.wanted.minor()
                                + " should start from " + least + " or later",
                        "first bring every member to "
                                + Release.newestOf(least.minor()).orElse(least)));
    }

    static String newestOf(long minor) {
        return Release.newestOf(minor).map(Release::toString).orElse("3." + minor + ".0");
    }

    /** Also while an upgrade is waiting for its image, so that a setting added meanwhile is judged too. */
    private static void settingsOnUpgrade(Write write, Consumer<Fault> report) {
        Release running = write.runningRelease().orElse(null);
        Release wanted = write.object().release().orElse(null);
        if (running != null
                && wanted != null
                && (running.isBefore(wanted.minor(), wanted.patch())
                        || Upgrade.of(write).isPresent())) {
            new ReleaseChange(write.object(), running, wanted).findFaults(report);
        }
    }

    private static void deprecated(Write write, Consumer<Fault> report) {

        Release running = write.runningRelease().orElse(null);
        if (running == null || !write.object().launch().isCustomised()) {
            return;
        }
        // Then upgrade-prerequisite says the same.
        boolean isUpgrading = write.operation() == Write.Operation.UPDATE
                && write.object()
                        .release()
                        .filter(wanted -> wanted.minor() > running.minor())
                        .isPresent();
        Release.newestOf(running.minor() + 1)
                .filter(next -> !isUpgrading)
                .ifPresent(next -> new ReleaseChange(write.object(), running, next).findDropped(report));
    }

    private static void versionDowngrade(Write write, Consumer<Fault> report) {
        Version wanted = write.object().version().orElse(null);
        Version stored = write.stored().version().orElse(null);
        if (wanted == null || stored == null || Versions.PRECEDENCE.compare(wanted, stored) >= 0) {
            return;
        }
        // Pods keep the image they were created with, so this only undoes an upgrade that never reached them.
        Version running = write.stored().runningVersion().orElse(stored);
        boolean isBehind = Versions.PRECEDENCE.compare(running, stored) < 0;
        if (Versions.PRECEDENCE.compare(wanted, running) == 0 || (isBehind && isSameRelease(wanted, running))) {
            return;
        }
        String problem = isSameRelease(wanted, stored)
                ? " sorts before %s as a semantic version, which counts as a downgrade"
                : " is a downgrade from %s";
        String orReturn = isBehind ? ", or return to " + text(running) + ", which the members run" : "";
        report.accept(new Fault(
                VERSION,
                text(wanted) + problem.formatted(text(stored)),
                "use " + text(stored) + " or later" + orReturn));
    }

    /** A member reports its release without the suffix of its image's tag. */
    private static boolean isSameRelease(Version one, Version other) {
        Optional<Release> release = Versions.releaseOf(one).filter(known -> !known.isPreRelease());
        return release.isPresent() && release.equals(Versions.releaseOf(other));
    }

    private static String text(Version version) {
        return UserText.plain(version.toString());
    }
}

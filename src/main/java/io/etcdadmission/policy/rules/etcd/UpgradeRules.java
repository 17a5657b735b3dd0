package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.PENDING_CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.CORE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;

public final class UpgradeRules {
    public static final Rule VERSION_DOWNGRADE = new Rule(
            "version-downgrade",
            CORE,
            CHANGE,
            onPlan(onUpgrade(UpgradeRules::downgrade), PlanPart.SETTINGS, PlanPart.MEMBERS));

    public static final Rule VERSION_SKIP = new Rule(
            "version-skip",
            HARMFUL,
            CHANGE,
            onPlan(
                    (write, report) -> {
                        onUpgrade(UpgradeRules::skip).findFaults(write, report);
                        possibleSkip(write).ifPresent(report);
                    },
                    PlanPart.SETTINGS,
                    PlanPart.MEMBERS));

    public static final Rule UPGRADE_PREREQUISITE = new Rule(
            "upgrade-prerequisite",
            ADVISORY,
            PENDING_CHANGE,
            onPlan(
                    (write, report) -> {
                        Upgrade.of(write).flatMap(UpgradeRules::prerequisite).ifPresent(report);
                        if (write.keepsImage()) {
                            settingsOnUpgrade(write, report);
                        } else {
                            Upgrade.of(write)
                                    .flatMap(upgrade -> v2Data(upgrade, write))
                                    .ifPresent(report);
                        }
                    },
                    PlanPart.SETTINGS,
                    PlanPart.MEMBERS,
                    PlanPart.FILES));

    public static final Rule FLAG_DEPRECATED =
            new Rule("flag-deprecated", ADVISORY, STATE, onPlan(UpgradeRules::deprecated, PlanPart.SETTINGS));

    private static final int MAX_STEPS_NAMED = 6;

    private UpgradeRules() {}

    private record Upgrade(Origin field, Release running, Release wanted) {
        /** The step between two tags, of which at least one is pinned by a digest. */
        static Optional<Upgrade> ofTags(PlannedWrite write) {
            Image before = write.stored().image();
            Image after = write.plan().image();
            return before.tagged()
                    .filter(any -> before.release().isEmpty() || after.release().isEmpty())
                    .flatMap(running ->
                            after.tagged().map(wanted -> new Upgrade(after.versionField(), running, wanted)));
        }

        /** Empty unless the write changes the version, or lets one through that was waiting for a resize. */
        static Optional<Upgrade> of(PlannedWrite write) {
            Image image = write.plan().image();
            boolean wasWaiting = write.plan().rollout().image() == Rollout.When.ON_RESIZE && write.resizes();
            return image.version().equals(write.stored().image().version()) && !wasWaiting
                    ? Optional.empty()
                    : image.release()
                            .flatMap(wanted -> write.runningRelease()
                                    .map(running -> new Upgrade(image.versionField(), running, wanted)));
        }
    }

    private static Check.Finder<PlannedWrite> onUpgrade(Function<Upgrade, Optional<Fault>> check) {
        return (write, report) -> Upgrade.of(write)
                .or(() -> Upgrade.ofTags(write))
                .flatMap(check)
                .map(fault -> doubted(fault, write))
                .ifPresent(report);
    }

    private static Fault doubted(Fault fault, PlannedWrite write) {
        if (write.release().isEmpty() || write.runningRelease().isEmpty()) {
            return fault.doubtingUnknown("a digest may hold another release than its tag says")
                    .doubting(write.stored().observed().doubt());
        }
        // This may undo an upgrade that never started. An operator's members may still run with earlier settings.
        boolean goesBack = write.release().get().isBefore(write.runningRelease().get());
        return fault.doubting(
                goesBack && !write.plan().invocation().isManaged() && StartFailures.hasAny(write.resend())
                        ? "etcd does not start with the stored settings"
                        : write.stored().observed().doubt());
    }

    private static Optional<Fault> downgrade(Upgrade upgrade) {
        return upgrade.wanted.minor() >= upgrade.running.minor()
                ? Optional.empty()
                : Optional.of(
                        new Fault(
                                upgrade.field,
                                upgrade.wanted + " is a downgrade from " + upgrade.running
                                        + ", and etcd does not start on the data of a later minor release",
                                "stay on 3." + upgrade.running.minor()
                                        + ", or follow etcd's downgrade guide and lift this rule with an exception or a waiver"));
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
                upgrade.field,
                upgrade.wanted + " is more than one minor above " + upgrade.running + ", which the members run",
                "first bring every member to " + steps));
    }

    private static Optional<Fault> possibleSkip(PlannedWrite write) {
        return Upgrade.of(write)
                .filter(upgrade -> write.stored().observed().mayRunEarlier()
                        && upgrade.wanted.minor() == upgrade.running.minor() + 1)
                .map(upgrade -> new Fault(
                                upgrade.field,
                                "a pod that has not been given " + upgrade.running + " yet could skip a minor release",
                                "first see that every pod runs 3." + upgrade.running.minor())
                        .doubting("what the pods run is not known"));
    }

    private static Optional<Fault> prerequisite(Upgrade upgrade) {
        return Release.newestOf(upgrade.wanted.minor() - 1)
                .map(Release::leastToUpgrade)
                .filter(least -> least.patch() > 0 && upgrade.running.isBefore(least))
                .map(least -> new Fault(
                        upgrade.field,
                        "the members run " + upgrade.running + ", but an upgrade to 3." + upgrade.wanted.minor()
                                + " should start from " + least + " or later",
                        "first bring every member to "
                                + Release.newestOf(least.minor()).orElse(least)));
    }

    /**
     * Warns about v2 data. When flags and image change together, the flags are judged on the new release, but the data
     * may still hold v2 keys.
     */
    private static Optional<Fault> v2Data(Upgrade upgrade, PlannedWrite write) {
        return upgrade.running.isBefore(3, 6, 0)
                        && !upgrade.wanted.isBefore(3, 6, 0)
                        && servesV2(write.stored().invocation().on(upgrade.running))
                ? Optional.of(new Fault(
                        upgrade.field,
                        "the members run with enable-v2, and etcd " + upgrade.wanted + " refuses data that has v2 keys",
                        "move any v2 keys to v3, and see that " + Release.V2STORE_CHECK
                                + " finds none on any member before you upgrade"))
                : Optional.empty();
    }

    private static boolean servesV2(Configuration configuration) {
        return configuration.has("enable-v2") && configuration.mayBeOn("enable-v2");
    }

    /**
     * Checks the settings against the wanted release. This also runs while an upgrade waits for its image, so that a
     * setting added meanwhile is judged too.
     */
    private static void settingsOnUpgrade(PlannedWrite write, Consumer<Fault> report) {
        Release running = write.runningRelease().orElse(null);
        Release wanted = write.plan().image().release().orElse(null);
        if (running != null
                && wanted != null
                && (running.isBefore(wanted) || Upgrade.of(write).isPresent())) {
            new ReleaseChange(write.plan(), running, wanted).findFaults(report);
        }
    }

    private static void deprecated(PlannedWrite write, Consumer<Fault> report) {
        Release release = write.release().orElse(null);
        if (release == null || !write.plan().invocation().isCustomised()) {
            return;
        }
        // During an upgrade, upgrade-prerequisite reports the same settings.
        boolean isUpgrading = write.operation() == Write.Operation.UPDATE
                && write.plan()
                        .image()
                        .release()
                        .filter(wanted -> wanted.minor() > release.minor())
                        .isPresent();
        Release.newestOf(release.minor() + 1)
                .filter(next -> !isUpgrading)
                .ifPresent(next -> new ReleaseChange(write.plan(), release, next).findDropped(report));
    }
}

package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.PRODUCTION;

import io.etcdadmission.etcd.Compaction;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.ResourceNeeds;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Amount;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.PodLimits;
import io.etcdadmission.etcd.plan.Spread;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.Consumer;

/** Advice for clusters whose data matters, which only the profile {@code production} gives. */
public final class ProductionRules {

    public static final Rule MEMORY_UNLIMITED = new Rule(
            "memory-unlimited",
            PRODUCTION,
            STATE,
            onPlan(ProductionRules::memoryUnlimited, PlanPart.LIMITS, PlanPart.SETTINGS));

    public static final Rule MEMBERS_COLOCATED = new Rule(
            "members-colocated",
            PRODUCTION,
            STATE,
            onPlan(ProductionRules::membersColocated, PlanPart.SPREAD, PlanPart.MEMBERS));

    public static final Rule COMPACTION_OFF =
            new Rule("compaction-off", PRODUCTION, STATE, onPlan(ProductionRules::compactionOff, PlanPart.SETTINGS));

    public static final Rule VERSION_OUTDATED =
            new Rule("version-outdated", PRODUCTION, STATE, onPlan(ProductionRules::versionOutdated, PlanPart.IMAGE));

    private static final int MOST_PATCHES_BEHIND = 5;
    private static final long DEFAULT_QUOTA = 2L << 30;

    private ProductionRules() {}

    private static void memoryUnlimited(PlannedWrite write, Consumer<Fault> report) {
        PodLimits limits = write.plan().limits();
        if (limits.memory().isEmpty() && !limits.memoryField().equals(Origin.NONE)) {
            long quota = ResourceNeeds.of(write.configuration())
                    .map(ResourceNeeds::quota)
                    .filter(bytes -> bytes != ResourceNeeds.UNLIMITED)
                    .orElse(DEFAULT_QUOTA);
            // Kubernetes refuses a limit below the request.
            long bytes = Math.max(
                    Math.max(quota, DEFAULT_QUOTA),
                    limits.memoryRequest().map(Amount::bytes).orElse(0L));
            report.accept(new Fault(
                    limits.memoryField(),
                    "there is no memory limit, so one large read can use up the memory of the whole node",
                    whileItCanChange(
                            write, "set " + limits.memoryField() + " to " + (((bytes - 1) >> 20) + 1) + "Mi or more")));
        }
    }

    private static void membersColocated(PlannedWrite write, Consumer<Fault> report) {
        Spread spread = write.plan().spread();
        if (write.plan().members().count() > 1 && !spread.isAsked().orElse(true)) {
            report.accept(new Fault(
                    spread.field(),
                    "nothing keeps the members on different nodes, so the loss of one node can stop the cluster",
                    whileItCanChange(
                            write,
                            "add a term that selects "
                                    + (spread.label().isEmpty()
                                            ? "the pods"
                                            : "the label " + UserText.plain(spread.label())))));
        }
    }

    private static void compactionOff(PlannedWrite write, Consumer<Fault> report) {
        Configuration configuration = write.configuration();
        if (Compaction.isOff(configuration)) {
            report.accept(new Fault(
                    configuration
                            .setting(Compaction.RETENTION)
                            .map(Setting::origin)
                            .orElse(write.plan().invocation().listOfArguments()),
                    "etcd never compacts its history, so unless a client does, the database grows until it is read-only",
                    whileItCanChange(
                            write,
                            "set " + Compaction.RETENTION + " to a value such as "
                                    + (Compaction.countsRevisions(configuration) ? "100000" : "1h"))));
        }
    }

    private static void versionOutdated(PlannedWrite write, Consumer<Fault> report) {
        Image image = write.plan().image();
        Release release = image.release().orElse(null);
        if (release == null || image.version().isEmpty()) {
            return;
        }
        long behind = Release.newestOf(release.minor()).orElse(release).patch() - release.patch();
        if (release.isBefore(3, 5, 0) || behind > MOST_PATCHES_BEHIND) {
            // No inputs, so that a step from one outdated release towards a current one is no new fault.
            report.accept(new Fault(
                    image.versionField(),
                    UserText.plain(image.version())
                            + (release.isBefore(3, 5, 0)
                                    ? " is not maintained"
                                    : " lacks the fixes of " + behind + " patch releases"),
                    () -> whileItCanChange(
                            write,
                            ReleaseRules.wayForward(
                                    write,
                                    release.minor() > 5
                                            ? Release.newestOf(release.minor()).orElseThrow()
                                            : ReleaseRules.SOUND)),
                    List.of()));
        }
    }

    /** Each of these fixes recreates the pods. */
    private static String whileItCanChange(PlannedWrite write, String fix) {
        return write.isOfStored() && write.stored().volume().isAbsent()
                ? DurabilityRules.inNewCluster(
                        "without a volume the members would lose their data with their pods", fix)
                : fix;
    }
}

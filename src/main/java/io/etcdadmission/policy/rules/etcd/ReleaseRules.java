package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;

import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.Consumer;

/** Rules on the release that a cluster is to run. */
public final class ReleaseRules {
    public static final Rule VERSION_ADVISORY =
            new Rule("version-advisory", ADVISORY, STATE, onPlan(ReleaseRules::versionAdvisory, PlanPart.IMAGE));

    /** A safe release to recommend in a fix. */
    public static final Release SOUND = Release.newestOf(5).orElseThrow();

    private ReleaseRules() {}

    private static void versionAdvisory(PlannedWrite write, Consumer<Fault> report) {
        String text = write.plan().image().version();
        Release release = write.plan().image().release().orElse(null);
        if (release == null || !release.isBefore(3, 5, 6) || text.isEmpty()) {
            return;
        }
        String problem;
        if (release.isBefore(3, 5, 0)) {
            problem = " belongs to a release series that gets no more fixes";
        } else if (release.isBefore(3, 5, 3)) {
            problem = " can lose committed writes on a member that is killed under load";
        } else {
            problem = " can leave members inconsistent after a crash in defragmentation, or a snapshot with auth on";
        }
        // All old series count as the same fault, so that an upgrade between them is never blocked as a new fault.
        report.accept(new Fault(
                write.plan().image().versionField(),
                UserText.plain(text) + problem,
                () -> wayForward(write, SOUND),
                List.of(release.isBefore(3, 5, 0) ? problem : text)));
    }

    /** The advice to go to the goal, or for a stored cluster to take the next step towards it. */
    static String wayForward(PlannedWrite write, Release goal) {
        Plan plan = write.plan();
        String sound = plan.image().versionOf(goal);
        if (!write.isOfStored()) {
            return WhatIf.advise("use " + sound + " or later", plan, plan.withRelease(goal));
        }
        long minor = write.runningRelease().map(Release::minor).orElse(4L);
        long stated = write.stored().image().release().map(Release::minor).orElse(minor);
        if (minor < 4 && stated > minor) {
            return "give the members the image of that version first, and then go on to " + sound
                    + " one minor at a time";
        }
        Release next = newestOf(minor < 4 ? minor + 1 : Math.max(goal.minor(), Math.max(minor, stated)));
        return WhatIf.advise(
                "use " + plan.image().versionOf(next) + (minor < 4 ? " on the way to " + sound : ""),
                plan,
                plan.withRelease(next));
    }

    private static Release newestOf(long minor) {
        return Release.newestOf(minor).orElse(new Release(minor, 0, false));
    }

    /** A version that this cluster may change to without a denial, spelled as its document would spell it. */
    public static String example(PlannedWrite write) {
        return write.plan()
                .image()
                .versionOf(write.hasRun() ? write.runningRelease().orElse(SOUND) : SOUND);
    }
}

package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Objection;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Startup;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.policy.Fault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Checks a cluster's flags and variables against a release other than the one that its members run. */
record ReleaseChange(Plan plan, Release running, Release target) {
    /** Reports the settings that the target release refuses or ignores, but the running release does not. */
    void findFaults(Consumer<Fault> report) {
        if (!plan.invocation().isCustomised()) {
            return;
        }
        Set<Origin> known = new HashSet<>();
        findDropped(fault -> {
            known.add(fault.field());
            report.accept(fault);
        });
        List<Fault> refused = new ArrayList<>();
        findRefusals(plan.invocation().on(target), refused::add);
        if (!refused.isEmpty()) {
            findRefusals(plan.invocation().on(running), fault -> known.add(fault.field()));
        }
        refused.stream()
                .filter(fault -> known.add(fault.field()))
                .map(this::onTarget)
                .forEach(report);
    }

    /** The flags and values that the target no longer has. It is quick when there are none. */
    void findDropped(Consumer<Fault> report) {
        Configuration before = plan.invocation().on(running);
        FlagTable after = FlagTable.of(target);
        for (Setting setting : before.written()) {
            Flag flag = before.table().setBy(setting).orElse(null);
            Flag then = after.setBy(setting).orElse(null);
            if (flag != null && then == null) {
                report.accept(dropped(setting, flag));
            } else if (flag != null && then != null && isDroppedChoice(setting, flag, then)) {
                report.accept(onTarget(FlagFaults.at(
                        setting, setting.name() + " no longer takes " + quoted(setting.text()), "remove it")));
            }
        }
    }

    private static boolean isDroppedChoice(Setting setting, Flag before, Flag after) {
        return before.choices().contains(setting.text()) && !after.choices().contains(setting.text());
    }

    private void findRefusals(Configuration configuration, Consumer<Fault> report) {
        Consumer<Objection> asFault = FlagFaults.reporting(plan.invocation(), configuration, report);
        FlagRules.envConflict(plan.invocation(), configuration, report);
        Startup.checkValues(configuration, asFault);
        Listeners.findClashes(configuration, asFault);
        ServingRules.findOutages(plan, configuration, report);
        RiskRules.findUnreadableWrites(configuration, report);
    }

    private Fault onTarget(Fault fault) {
        return new Fault(
                fault.field(),
                "on etcd " + target + ", " + fault.problem(),
                fault.fix(),
                List.of(fault.inputs(), target));
    }

    private Fault dropped(Setting setting, Flag flag) {
        String problem = setting.source() != Setting.Source.ARGUMENT
                ? "etcd " + target + " ignores " + setting.name() + ", so the setting would silently stop working"
                : "etcd " + target + " has no flag " + setting.name() + ", and would not start";
        return new Fault(
                setting.origin(), problem, () -> adviceOnDropped(setting, flag), List.of(setting.content(), target));
    }

    private String adviceOnDropped(Setting setting, Flag flag) {
        if (flag.name().equals("enable-v2") && plan.invocation().on(running).mayBeOn(flag.name())) {
            return "move any v2 keys to v3, remove it, and see that etcdutl check v2store finds none on any member before you upgrade";
        }
        String advice = FlagHints.forUnknown(setting, plan.invocation().on(target));
        // Flags are judged on the running release, which would deny a successor that it lacks.
        boolean mustWait = !flag.successor().isEmpty()
                && FlagTable.of(running).named(flag.successorName()).isEmpty()
                && !advice.startsWith("remove");
        if (!mustWait) {
            return advice;
        }
        return (plan.rollout().image() == Rollout.When.NEVER
                        ? "remove it just before the members get the new image, and once they run it, "
                        : "in the same change as that upgrade, ")
                + advice;
    }
}

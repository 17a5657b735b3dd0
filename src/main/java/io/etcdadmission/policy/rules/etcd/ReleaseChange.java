package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.ConfigError;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.EffectiveSettings;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.RemovedFlag;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Startup;
import io.etcdadmission.etcd.plan.Invocation;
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
                        setting,
                        setting.name() + " no longer takes " + quoted(setting.text()),
                        RemovedFlag.adviceOn(setting).orElse(Advice.of("remove it")))));
            }
        }
    }

    private static boolean isDroppedChoice(Setting setting, Flag before, Flag after) {
        return before.choices().contains(setting.text()) && !after.choices().contains(setting.text());
    }

    private void findRefusals(Configuration configuration, Consumer<Fault> report) {
        Consumer<ConfigError> asFault = FlagFaults.reporting(plan.invocation(), configuration, report);
        FlagRules.envConflict(plan.invocation(), configuration, report);
        Startup.checkValues(configuration, asFault);
        Listeners.findClashes(configuration, asFault);
        ServingRules.findOutages(plan, configuration, report);
        RiskRules.findUnreadableWrites(configuration, report);
    }

    private Fault onTarget(Fault fault) {
        return Fault.advised(
                fault.origin(),
                "on etcd " + target + ", " + fault.problem(),
                fault.advice(),
                List.of(fault.inputs(), target));
    }

    private Fault dropped(Setting setting, Flag flag) {
        String problem = setting.source() != Setting.Source.ARGUMENT
                ? "etcd " + target + " ignores " + setting.name() + ", so the setting would silently stop working"
                : "etcd " + target + " has no flag " + setting.name() + ", and would not start";
        return Fault.advised(
                setting.origin(), problem, () -> adviceOnDropped(setting, flag), List.of(setting.content(), target));
    }

    private Advice adviceOnDropped(Setting setting, Flag flag) {
        if (flag.name().equals("enable-v2") && plan.invocation().on(running).mayBeOn(flag.name())) {
            return Advice.of("move any v2 keys to v3, remove it, and see that " + Release.V2STORE_CHECK
                    + " finds none on any member before you upgrade");
        }
        Invocation invocation = plan.invocation();
        Setting own = invocation.ownFlag(flag.name()).orElse(null);
        if (own != null && EffectiveSettings.valueOf(own).equals(EffectiveSettings.valueOf(setting))) {
            return Advice.toRemove(
                    setting, Advice.Safety.SAFE, ", as " + invocation.launcher() + " sets the same value");
        }
        Advice advice = FlagHints.forUnknown(setting, invocation.on(target));
        if (own != null) {
            // etcd exits if it gets the successor while the launcher still sets the old name.
            return Advice.of("keep it for as long as " + invocation.launcher() + " runs etcd 3." + running.minor()
                    + ", and then " + advice.sentence());
        }
        // Flags are judged on the running release, which would deny a successor that it lacks.
        boolean mustWait = !flag.successor().isEmpty()
                && FlagTable.of(running).named(flag.successorName()).isEmpty()
                && invocation.on(target).setting(flag.successorName()).isEmpty()
                && !advice.onlyRemoves();
        if (!mustWait) {
            return advice;
        }
        if (plan.rollout().image() != Rollout.When.NEVER) {
            return Advice.of("in the same change as that upgrade, " + advice.sentence());
        }
        String sentence =
                "remove it just before the members get the new image, and once they run it, " + advice.sentence();
        // Until the document asks for the new image, it is too early to give up the setting.
        return plan.image()
                        .release()
                        .filter(stated -> stated.minor() > running.minor())
                        .isPresent()
                ? new Advice(sentence, Advice.Safety.FORCED, List.of(new Change.Removal(setting)))
                : Advice.of(sentence);
    }
}

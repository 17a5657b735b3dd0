package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.ConfigEntries;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.List;
import java.util.function.Consumer;

public final class IgnoredSettingRules {
    public static final Rule SETTING_IGNORED =
            new Rule("setting-ignored", ADVISORY, STATE, UnknownRelease.toWarn(IgnoredSettingRules::ignored));

    private IgnoredSettingRules() {}

    private static void ignored(PlannedWrite write, Consumer<Fault> report) {
        Invocation invocation = write.plan().invocation();
        invocation.ignored().forEach(entry -> report.accept(FlagFaults.at(entry)));
        invocation
                .configFile()
                .ifPresent(file -> invocation
                        .discarded()
                        .forEach(setting -> report.accept(FlagFaults.at(
                                setting,
                                "etcd ignores " + setting.name() + ", because " + file.name() + " is set",
                                activating(setting.flagName(), "remove it, and set it in that file")))));
        Configuration configuration = write.configuration();
        if (configuration.release().isKnown()) {
            ConfigEntries.ignored(configuration)
                    .forEach(key -> report.accept(Fault.advised(
                            key.origin(),
                            "etcd " + configuration.release() + " has no key " + quoted(key.name())
                                    + " in its configuration file, and ignores it in silence",
                            () -> advice(key, configuration, invocation),
                            List.of(key.name()))));
        }
    }

    private static Advice advice(Setting key, Configuration configuration, Invocation invocation) {
        return ConfigEntries.keyMeantBy(key.name(), configuration.release())
                .map(meant -> meant.contains(".") ? Advice.of(adviceOnNested(meant, invocation)) : toRename(key, meant))
                .orElseGet(() -> configuration.table().named(key.name()).isPresent()
                        ? Advice.toRemove(key, Advice.Safety.FORCED, ", as only a flag can set that")
                        : FlagHints.forUnknown(key, configuration));
    }

    private static Advice toRename(Setting key, String meant) {
        return Advice.guess("write " + meant, Change.name(key, meant)).replacedBy(activating(meant, "write " + meant));
    }

    /** A tool that writes the file for the user offers no way into its sections. */
    private static String adviceOnNested(String key, Invocation invocation) {
        return invocation.ownFlag("name").isPresent()
                ? "remove it, as " + invocation.launcher() + " cannot pass that setting on"
                : FlagHints.toNest(key);
    }

    /** A running member has its data in the folder that it used while this setting was ignored. */
    private static String activating(String flag, String advice) {
        return flag.equals(Folders.DATA_DIR) || flag.equals(Folders.WAL_DIR)
                ? "if the member has no data yet or you move its data along, " + advice
                : advice;
    }
}

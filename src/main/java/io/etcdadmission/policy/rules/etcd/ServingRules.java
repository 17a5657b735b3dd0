package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.at;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.reporting;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Capacity;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.ConfigEntries;
import io.etcdadmission.etcd.ConfigError;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.IneffectiveSettings;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.TlsHandshakes;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.PodFiles;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Rules on settings that etcd starts with, but that leave it useless or do not do what they say. */
public final class ServingRules {
    public static final Rule FLAG_CANNOT_SERVE = new Rule(
            "flag-cannot-serve", HARMFUL, STATE, UnknownRelease.toDeny(ServingRules::cannotServe, PlanPart.FILES));

    public static final Rule FLAG_INEFFECTIVE = new Rule(
            "flag-ineffective",
            ADVISORY,
            STATE,
            UnknownRelease.toWarn((write, report) -> FlagFaults.onKnownRelease(write)
                    .ifPresent(configuration -> ineffective(write.plan().invocation(), configuration, report))));
    public static final Rule SETTING_IGNORED =
            new Rule("setting-ignored", ADVISORY, STATE, UnknownRelease.toWarn(ServingRules::ignored));

    private ServingRules() {}

    static void cannotServe(PlannedWrite write, Consumer<Fault> report) {
        Invocation invocation = write.plan().invocation();
        if (invocation.isCustomised()) {
            // What fails on 3.5 fails on later releases too, so 3.5 stands in for an unknown release.
            findOutages(write.plan(), invocation.on(write.release().orElse(ReleaseRules.SOUND)), report);
        }
    }

    static void findOutages(Plan plan, Configuration configuration, Consumer<Fault> report) {
        Consumer<ConfigError> asFault = reporting(plan.invocation(), configuration, report);
        Capacity.check(configuration, asFault);
        PodFiles files = plan.files();
        Optional<PodFiles.Generated> peer = files.peer()
                .filter(generated -> plan.members().count() > 1 && isUsed(generated, "peer-cert-file", configuration));
        peer.ifPresent(generated -> TlsHandshakes.checkPeers(configuration, generated.certificate(), asFault));
        files.manager()
                .ifPresent(generated -> TlsHandshakes.checkClient(configuration, generated.certificate(), asFault));
        if (peer.isPresent()
                || files.server()
                        .filter(generated -> isUsed(generated, "cert-file", configuration))
                        .isPresent()) {
            TlsHandshakes.checkSuites(configuration, asFault);
        }
    }

    /** False when the user points the flag at another file. */
    private static boolean isUsed(PodFiles.Generated generated, String flag, Configuration configuration) {
        return configuration.text(flag, "").orElse("").startsWith(generated.folder() + "/");
    }

    private static void ineffective(Invocation invocation, Configuration configuration, Consumer<Fault> report) {
        IneffectiveSettings.find(configuration, reporting(invocation, configuration, report));
        // Only string flags are checked here. For other types, flag-value reports the undefined variable.
        for (Setting setting : configuration.written()) {
            FlagFaults.undefinedIn(setting)
                    .filter(name -> configuration
                            .table()
                            .setBy(setting)
                            .filter(flag -> flag.type() == FlagType.STRING)
                            .isPresent())
                    .ifPresent(name -> report.accept(at(
                            setting,
                            setting.name() + " keeps $(" + name + ") as written, because " + name + " is not defined",
                            FlagFaults.adviceToDefine(name, setting, invocation))));
        }
    }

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

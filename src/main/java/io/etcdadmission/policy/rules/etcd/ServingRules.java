package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.at;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.reporting;

import io.etcdadmission.etcd.Capacity;
import io.etcdadmission.etcd.ConfigError;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.FlagType;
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
}

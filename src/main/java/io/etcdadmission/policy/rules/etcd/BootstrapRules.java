package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;

import io.etcdadmission.etcd.Bootstrap;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.function.Consumer;

/** Rules on the flags that an operator would set, in the forms where the user writes them. */
public final class BootstrapRules {
    public static final Rule FLAG_BOOTSTRAP =
            new Rule("flag-bootstrap", HARMFUL, STATE, UnknownRelease.toDeny((write, report) -> {
                everyStart(write, report);
                firstStart(write, report);
            }));

    private BootstrapRules() {}

    static void everyStart(PlannedWrite write, Consumer<Fault> report) {
        Invocation invocation = write.plan().invocation();
        if (!invocation.isManaged()) {
            Bootstrap.checkEveryStart(
                    write.configuration(), FlagFaults.reporting(invocation, write.configuration(), report));
        }
    }

    private static void firstStart(PlannedWrite write, Consumer<Fault> report) {
        DataVolume volume = write.plan().volume();
        boolean hasNoData = volume.startsEmpty() && (volume.isAbsent() || !write.isOfStored());
        Configuration configuration = write.configuration();
        Bootstrap.checkFirstStart(configuration)
                .or(() -> Bootstrap.checkJoin(configuration).filter(error -> hasNoData || !write.isOfStored()))
                .ifPresent(FlagFaults.reporting(
                        write.plan().invocation(),
                        configuration,
                        fault -> report.accept(
                                fault.doubting(hasNoData ? "" : "a member that already has data skips this check"))));
    }
}

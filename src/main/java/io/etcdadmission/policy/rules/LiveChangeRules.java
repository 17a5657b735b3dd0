package io.etcdadmission.policy.rules;

import static io.etcdadmission.text.Sizes.shown;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.ResourceNeeds;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Rules on a change that is sound as a manifest, but not for the cluster as it is now. */
public final class LiveChangeRules {
    public static final List<Rule> ALL = List.of(
            rule("quota-below-database", LiveChangeRules::quotaBelowDatabase),
            rule("upgrade-unhealthy", LiveChangeRules::upgradeUnhealthy));

    private LiveChangeRules() {}

    private static Rule rule(
            String id, BiFunction<PlannedWrite, Supplier<Optional<ClusterState>>, Optional<Fault>> check) {
        return new Rule(
                id,
                Severity.HARMFUL,
                Scope.LIVE_CHANGE,
                Check.onFields(
                                (write, report) -> check.apply(
                                                write.planned(),
                                                write.context().observed().state())
                                        .ifPresent(report),
                                FieldPath.ROOT)
                        .withContext());
    }

    private static Optional<Fault> quotaBelowDatabase(PlannedWrite write, Supplier<Optional<ClusterState>> state) {
        Optional<Long> stored = ResourceNeeds.of(write.storedConfiguration()).map(ResourceNeeds::quota);
        return ResourceNeeds.of(write.configuration())
                .map(ResourceNeeds::quota)
                .filter(quota -> !stored.equals(Optional.of(quota)))
                .flatMap(
                        quota -> state.get()
                                .flatMap(ClusterState::fullest)
                                .flatMap(
                                        member -> member.answer()
                                                .status()
                                                .map(Answer.Status::size)
                                                .filter(size -> size >= quota)
                                                .map(
                                                        size -> new Fault(
                                                                write.configuration()
                                                                        .setting(ResourceNeeds.QUOTA)
                                                                        .map(Setting::origin)
                                                                        .orElse(write.plan()
                                                                                .invocation()
                                                                                .listOfArguments()),
                                                                "the quota of " + shown(quota) + " is below the "
                                                                        + shown(size) + " that the database of "
                                                                        + UserText.plain(member.name())
                                                                        + " has now, so etcd would stop taking writes",
                                                                "keep a higher quota, or first shrink the database with etcdctl compact and etcdctl defrag"))));
    }

    private static Optional<Fault> upgradeUnhealthy(PlannedWrite write, Supplier<Optional<ClusterState>> seen) {
        Release from = write.stored().image().release().orElse(null);
        Release to = write.plan().image().release().orElse(null);
        if (from == null || to == null || !from.isBefore(to)) {
            return Optional.empty();
        }
        return seen.get()
                .filter(state -> !state.isStarting()
                        && !(state.down().isEmpty() && state.alarms().isEmpty()))
                .map(state -> {
                    boolean mayRepair = !state.down().isEmpty()
                            && (state.isRollingOut() || (state.lacksQuorum() && from.minor() == to.minor()));
                    return new Fault(
                                    write.plan().image().versionField(),
                                    "an upgrade restarts every member, but "
                                            + (state.down().isEmpty()
                                                    ? ("the alarm " + String.join(" and ", state.alarms())).strip()
                                                            + " is raised"
                                                    : HealthRules.whoIsDown(state)),
                                    "repair that first; etcd-admission audit says how")
                            .doubting(mayRepair ? "the new release may be the repair" : "");
                });
    }
}

package io.etcdadmission.report;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.upgrade.Hop;
import io.etcdadmission.upgrade.UpgradePath;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's upgrade, as it is reported.
 *
 * @param about names the cluster, and holds the notes on all of its hops
 * @param from empty when it is not known
 * @param blockers what keeps it from its next hop
 * @param onItsForm how a new release reaches the members, which is the same for every cluster of the form
 */
public record PlannedCluster(
        Result about, Optional<Release> from, List<Stage> stages, Set<String> blockers, Optional<String> onItsForm) {
    record Stage(Hop hop, List<Remark> remarks) {}

    /** Whatever blocks a hop is shown as a denial, whichever action its rule has. */
    public static PlannedCluster of(UpgradePath path, Result about, Function<FieldPath, @Nullable Place> places) {
        List<Stage> stages = path.steps().stream()
                .map(step -> new Stage(
                        step.hop(),
                        step.findings().stream()
                                .map(finding -> Remark.of(
                                        step.blocks(finding) ? finding.denying() : finding,
                                        places.apply(finding.field()),
                                        step.repairOf(finding).map(Fix::new)))
                                .toList()))
                .toList();
        return new PlannedCluster(
                about,
                path.from(),
                stages,
                path.whyUnplanned().isPresent() ? Set.of("no plan") : path.blockers(),
                path.howTheImageArrives());
    }

    boolean isDone() {
        return stages.isEmpty() && blockers.isEmpty();
    }

    /** Whether it is blocked by more than an unread etcd that the user has allowed. */
    boolean holdsUpTheRun() {
        return !blockers.isEmpty()
                && !(blockers.equals(Set.of(UpgradePath.UNREAD))
                        && about.unread().filter(etcd -> !etcd.failsTheRun()).isPresent());
    }

    boolean isReady() {
        return !stages.isEmpty() && blockers.isEmpty();
    }
}

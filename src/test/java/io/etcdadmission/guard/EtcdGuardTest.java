package io.etcdadmission.guard;

import static io.etcdadmission.guard.GuardRequest.Target.EVICTION;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.kubeclient.Calls;
import io.etcdadmission.policy.Verdict;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What depends on the clock, or on faults that a real API server does not have on demand. */
class EtcdGuardTest {
    final ModelCluster cluster = new ModelCluster(3);
    final MeterRegistry metrics = new SimpleMeterRegistry();
    Calls calls = cluster;
    final EtcdGuard guard =
            cluster.guard((method, path, body, limit) -> calls.call(method, path, body, limit), metrics);

    @Test
    void aTurnThatLeadsToNothingEndsAfterTwentySeconds() {
        assertThat(admits(0)).isTrue();
        pass(19);
        assertThat(admits(1)).isFalse();
        pass(1);
        assertThat(admits(1)).isTrue();
    }

    @Test
    void aHoldersRetryIsJudgedAfresh() {
        assertThat(List.of(admits(0), admits(0))).containsOnly(true);
        cluster.members.get(2).isReady = false;
        assertThat(admits(0)).isFalse();
    }

    @Test
    void aRequestThatKeepsLosingTheLeaseIsRefused() {
        calls = (method, path, body, limit) -> {
            if (!method.equals("GET")) {
                throw ModelCluster.failure(409);
            }
            return cluster.call(method, path, body, limit);
        };
        assertThat(evict(0).verdict().denials()).singleElement().asString().contains("many requests");
    }

    @Test
    void runningOutOfTimeAfterAConflictRefuses() {
        calls = (method, path, body, limit) -> {
            if (!method.equals("GET")) {
                pass(2);
                throw ModelCluster.failure(409);
            }
            return cluster.call(method, path, body, limit);
        };
        assertThat(admits(0)).isFalse();
    }

    @Test
    void aSlowApiServerAdmitsWithAWarning() {
        cluster.members.get(2).isReady = false;
        calls = (method, path, body, limit) -> {
            pass(1);
            return cluster.call(method, path, body, limit);
        };

        Verdict verdict = evict(0).verdict();

        assertThat(verdict.allowed()).isTrue();
        assertThat(verdict.notices()).singleElement().asString().contains("could not check", "within 2 s");
        assertThat(metrics.counter("etcd_admission.guard.failures").count()).isOne();
    }

    @Test
    void aRetriedRefusalIsLoggedEveryFiveMinutesAndTimedUntilItEnds() {
        cluster.members.get(2).isReady = false;
        int logged = 0;
        for (int seconds = 0; seconds <= 660; seconds += 5) {
            logged += evict(0).isRepeat() ? 0 : 1;
            pass(5);
        }
        assertThat(logged).isEqualTo(3);
        assertThat(longestHold()).isEqualTo(660);

        pass(120);
        assertThat(longestHold()).isZero();
        evict(0);
        pass(5);
        evict(0);
        assertThat(longestHold()).isEqualTo(5);
        cluster.members.get(2).isReady = true;
        evict(0);
        assertThat(longestHold()).isZero();
    }

    @Test
    void onlyALeaseThatNobodyHasWrittenForAnHourIsSwept() {
        evict(0);
        pass(3599);
        guard.sweep();
        assertThat(cluster.leases).hasSize(1);

        pass(2);
        calls = (method, path, body, limit) -> {
            if (method.equals("DELETE")) {
                evict(1);
            }
            return cluster.call(method, path, body, limit);
        };
        guard.sweep();
        assertThat(cluster.leases).hasSize(1);

        calls = cluster;
        pass(3601);
        guard.sweep();
        assertThat(cluster.leases).isEmpty();
    }

    private double longestHold() {
        return metrics.get("etcd_admission.guard.longest.hold").gauge().value();
    }

    private Ruling evict(int member) {
        return guard.judge(cluster.request(EVICTION, member, false));
    }

    private boolean admits(int member) {
        return evict(member).verdict().allowed();
    }

    private void pass(int seconds) {
        cluster.now = cluster.now.plusSeconds(seconds);
    }
}

package io.etcdadmission.guard;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.guard.GuardRequest.Target;
import io.etcdadmission.kubeclient.ApiFailure;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sends random requests to two replicas of the guard. Each runs on a thread of its own, but only one thread runs at a time,
 * from one call to the next, so a seed always gives the same order.
 */
final class Simulation implements AutoCloseable {
    private static final int STEPS = 1500;
    private static final int MOST_AT_ONCE = 5;
    private static final ThreadLocal<Attempt> CURRENT = new ThreadLocal<>();

    private final class Attempt {
        final Target target;
        final int number;
        final int pod;
        final int claim;
        final Semaphore turn = new Semaphore(0);
        Ruling ruling;
        /** Whether it may do harm through no fault of the guard, because it was exempt or something happened after it was read. */
        boolean isExcused;

        boolean hasSizeChanged;

        Attempt(Target target, int number) {
            this.target = target;
            this.number = number;
            pod = target == Target.SCALE ? 0 : cluster.members.get(number).pod;
            claim = target == Target.SCALE ? 0 : cluster.members.get(number).claim;
        }
    }

    final List<String> losses = new ArrayList<>();
    int refusals;
    int admissions;

    private final Random random;
    private final ModelCluster cluster;
    private final boolean takesTurns;
    private final List<EtcdGuard> replicas;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Semaphore paused = new Semaphore(0);
    private final List<Attempt> running = new ArrayList<>();
    private final List<Attempt> admitted = new ArrayList<>();
    private final List<Attempt> waiting = new ArrayList<>();

    Simulation(long seed, boolean takesTurns) {
        this.takesTurns = takesTurns;
        random = new Random(seed);
        cluster = new ModelCluster(1 + (int) (seed % ModelCluster.MOST));
        replicas = Stream.generate(() -> cluster.guard(this::call, new SimpleMeterRegistry()))
                .limit(2)
                .toList();
    }

    private JsonNode call(String method, String path, JsonNode body, Duration limit) {
        paused.release();
        CURRENT.get().turn.acquireUninterruptibly();
        JsonNode answer = cluster.call(method, path, body, limit);
        if (!method.equals("GET") && random.nextInt(10) == 0) {
            throw new ApiFailure("the answer was lost");
        }
        return answer;
    }

    void run() {
        for (int step = 0; step < STEPS; step++) {
            int dice = random.nextInt(1000);
            int number = random.nextInt(Math.max(1, cluster.size));
            ModelCluster.Member member = cluster.members.get(number);
            if (dice < 50) {
                start(number);
            } else if (dice < 75 && !admitted.isEmpty()) {
                takeEffect(admitted.remove(random.nextInt(admitted.size())), random.nextInt(8) == 0);
            } else if (dice == 75) {
                member.isReady = false;
                inFlight().forEach(attempt -> attempt.isExcused = true);
            } else if (dice > 75 && dice < 150 && member.isTerminating) {
                cluster.replace(number);
            } else if (dice > 75 && dice < 150) {
                member.isReady = true;
            } else if (!running.isEmpty()) {
                resume(running.get(random.nextInt(running.size())));
            } else if (admitted.isEmpty()) {
                cluster.now = cluster.now.plusSeconds(1);
            }
            running.stream()
                    .filter(attempt -> attempt.target != Target.CLAIM)
                    .forEach(attempt -> attempt.isExcused |= !cluster.hasMajorityUp() || isDown(attempt));
        }
        finishAll();
    }

    private boolean isDown(Attempt attempt) {
        return attempt.target == Target.SCALE
                ? cluster.count(i ->
                                i >= attempt.number && cluster.members.get(i).isUp())
                        == 0
                : !cluster.members.get(attempt.number).isUp();
    }

    private void start(int number) {
        Target target = List.of(
                        Target.EVICTION,
                        Target.EVICTION,
                        Target.EVICTION,
                        Target.POD,
                        Target.POD,
                        Target.CLAIM,
                        Target.SCALE)
                .get(random.nextInt(7));
        if (running.size() < MOST_AT_ONCE) {
            start(new Attempt(
                    target,
                    target == Target.SCALE
                            ? Math.max(0, Math.min(ModelCluster.MOST, cluster.size + random.nextInt(6) - 2))
                            : number));
        }
    }

    private void start(Attempt attempt) {
        GuardRequest request = cluster.request(attempt.target, attempt.number, !takesTurns);
        EtcdGuard replica = replicas.get(random.nextInt(2));
        running.add(attempt);
        threads.execute(() -> {
            CURRENT.set(attempt);
            attempt.turn.acquireUninterruptibly();
            try {
                attempt.ruling = replica.judge(request);
            } finally {
                running.remove(attempt);
                paused.release();
            }
        });
    }

    private void resume(Attempt attempt) {
        attempt.turn.release();
        paused.acquireUninterruptibly();
        if (running.contains(attempt)) {
            return;
        }
        if (attempt.ruling.verdict().allowed()) {
            admissions++;
            admitted.add(attempt);
        } else {
            refusals++;
            waiting.add(attempt);
        }
    }

    private void takeEffect(Attempt attempt, boolean isRefusedLater) {
        boolean hadMajority = cluster.hasMajorityUp();
        int size = cluster.size;
        if (isRefusedLater || isStale(attempt)) {
            return;
        }
        boolean isHarmed;
        if (attempt.target == Target.SCALE) {
            isHarmed = size > 2
                    && attempt.number > 0
                    && hadMajority
                    && 2
                                    * cluster.count(i -> i < attempt.number
                                            && cluster.members.get(i).isUp())
                            <= size;
            IntStream.range(attempt.number, size).forEach(i -> cluster.members.get(i).isTerminating = true);
            IntStream.range(size, attempt.number).forEach(cluster::replace);
            cluster.size = attempt.number;
            inFlight().forEach(other -> other.hasSizeChanged = true);
        } else if (attempt.target == Target.CLAIM) {
            cluster.members.get(attempt.number).isClaimDeleted = true;
            isHarmed = 2 * cluster.count(i -> cluster.members.get(i).isUp() && !cluster.members.get(i).isClaimDeleted)
                    <= size;
        } else {
            cluster.members.get(attempt.number).isTerminating = true;
            isHarmed = size > 2 && hadMajority && !cluster.hasMajorityUp();
        }
        if (isHarmed && !attempt.isExcused && !attempt.hasSizeChanged) {
            losses.add(attempt.target + " " + attempt.number + " of " + size);
        }
    }

    /** The API server would answer with a conflict, or the request changes nothing. */
    private boolean isStale(Attempt attempt) {
        if (attempt.target == Target.SCALE) {
            return attempt.hasSizeChanged;
        }
        ModelCluster.Member member = cluster.members.get(attempt.number);
        return attempt.target == Target.CLAIM
                ? member.claim != attempt.claim || member.isClaimDeleted
                : member.pod != attempt.pod;
    }

    private Stream<Attempt> inFlight() {
        return Stream.concat(running.stream(), admitted.stream());
    }

    private void finishAll() {
        while (!running.isEmpty()) {
            resume(running.get(random.nextInt(running.size())));
        }
        while (!admitted.isEmpty()) {
            takeEffect(admitted.remove(0), false);
        }
    }

    /** Lets the members recover between rounds, in which every refused request is sent again at once. Returns those that never pass. */
    List<String> retryUntilAllPass() {
        // The claims of a small cluster and large steps of replicas are refused for good.
        Set<List<Object>> left = new LinkedHashSet<>();
        for (int round = 0; round < 60 && !waiting.isEmpty(); round++) {
            for (int i = 0; i < cluster.size; i++) {
                cluster.replace(i);
                cluster.members.get(i).isReady = true;
            }
            cluster.now = cluster.now.plusSeconds(5);
            List<Attempt> refused = List.copyOf(waiting);
            waiting.clear();
            left.clear();
            for (Attempt old : refused) {
                boolean mayPass = old.target == Target.SCALE
                        ? old.number == cluster.size - 1
                        : old.target != Target.CLAIM || cluster.size > 2;
                if (mayPass && left.add(List.of(old.target, old.number))) {
                    start(new Attempt(old.target, old.number));
                }
            }
            finishAll();
        }
        return waiting.stream()
                .map(attempt -> attempt.target + " " + attempt.number)
                .toList();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}

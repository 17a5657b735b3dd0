package io.etcdadmission.e2e;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Compares verdicts on sets of flags with what a real etcd does. The docs say how to run more sets, or another release. */
final class Agreement {
    static final long SEED = Long.getLong("agreement.seed", 1);
    static final Duration USUAL_START = Duration.ofSeconds(8);
    // Two of the longest election timeouts.
    static final Duration SLOWEST_START = Duration.ofSeconds(110);

    private Agreement() {}

    static List<String> builds() {
        String other = System.getProperty("agreement.etcd");
        return other == null ? List.of("3.4", "3.5") : List.of(other);
    }

    static RealEtcd etcdOf(String build, Path folder) throws Exception {
        return RealEtcd.of(
                build.equals("3.4") ? KubeTools.path("etcd") : build.equals("3.5") ? KubeTools.etcd35() : build,
                folder);
    }

    /** Runs several trials at once, as they mostly wait for an election. */
    static <T> List<T> runAll(Stream<Callable<T>> trials) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(5);
        List<Future<T>> runs = pool.invokeAll(trials.toList());
        pool.shutdown();
        return runs.stream().map(run -> assertDoesNotThrow(() -> run.get())).toList();
    }
}

package io.etcdadmission.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderedExecutorTest {
    @Test
    void resultsArriveInOrderOnTheCallersThreadAndFewWait() {
        Thread caller = Thread.currentThread();
        List<Integer> results = new ArrayList<>();
        try (OrderedExecutor work = new OrderedExecutor()) {
            IntStream.range(0, 500).forEach(i -> {
                work.add(() -> {
                    LockSupport.parkNanos(i % 7 == 0 ? 2_000_000 : 0);
                    return () -> results.add(Thread.currentThread().equals(caller) ? i : -1);
                });
                assertThat(i - results.size()).isLessThan(64);
            });
        }

        assertThat(results).isEqualTo(IntStream.range(0, 500).boxed().toList());
    }

    @Test
    void aFailureIsThrownAsItIsAfterTheEarlierResults() {
        List<String> results = new ArrayList<>();
        OutOfMemoryError failure = new OutOfMemoryError();
        OrderedExecutor work = new OrderedExecutor();
        work.add(() -> () -> results.add("earlier"));
        work.add(() -> {
            throw failure;
        });
        work.add(() -> () -> results.add("later"));

        assertThatThrownBy(work::close).isSameAs(failure);
        assertThat(results).containsExactly("earlier");
    }
}

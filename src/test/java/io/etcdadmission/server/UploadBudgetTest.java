package io.etcdadmission.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class UploadBudgetTest {
    private final UploadBudget budget = new UploadBudget(100);

    @Test
    void oneUploadAtATimeMayOverdraw() throws Exception {
        UploadBudget.Upload first = budget.open();
        UploadBudget.Upload second = budget.open();
        first.grow(50, System.nanoTime());
        second.grow(50, System.nanoTime());
        first.grow(500, System.nanoTime());
        first.grow(500, System.nanoTime());
        assertThatThrownBy(() -> second.grow(1, System.nanoTime())).isInstanceOf(MemoryBudget.Exhausted.class);

        first.close();
        second.grow(50, System.nanoTime());
        budget.open().grow(500, System.nanoTime());
        assertThatThrownBy(() -> second.grow(1, System.nanoTime())).isInstanceOf(MemoryBudget.Exhausted.class);
    }

    @Test
    void aWaitingUploadIsSeenAndGoesOnWhenAnotherEnds() throws Exception {
        UploadBudget.Upload holder = budget.open();
        holder.grow(500, System.nanoTime());
        assertThat(budget.isAwaited()).isFalse();
        FutureTask<Void> waiter = new FutureTask<>(() -> {
            budget.open().grow(1, System.nanoTime() + Duration.ofHours(1).toNanos());
            return null;
        });
        new Thread(waiter).start();
        await().until(budget::isAwaited);

        holder.close();

        await().until(waiter::isDone);
        waiter.get();
        assertThat(budget.isAwaited()).isFalse();
    }
}

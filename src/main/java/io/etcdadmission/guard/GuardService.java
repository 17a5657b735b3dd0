package io.etcdadmission.guard;

import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Policy;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.Ordered;

/** Adds the guard to the webhook, and sweeps its Leases for as long as that runs. */
public final class GuardService implements Ordered, ApplicationRunner, AutoCloseable {
    private final EtcdGuard guard;
    private final ApiClient client;
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "guard-sweeper"));

    private GuardService(EtcdGuard guard, ApiClient client) {
        this.guard = guard;
        this.client = client;
    }

    public static Consumer<GenericApplicationContext> beans(ApiClient client, String home) {
        return context -> {
            context.registerBean(
                    EtcdGuard.class,
                    () -> new EtcdGuard(
                            client,
                            home,
                            context.getBean(Policy.class),
                            context.getBean(ClusterReader.class),
                            context.getBean(MeterRegistry.class),
                            Clock.systemUTC()));
            context.registerBean(GuardService.class, () -> new GuardService(context.getBean(EtcdGuard.class), client));
        };
    }

    /** Orders this runner before the warm-up. */
    @Override
    public int getOrder() {
        return 0;
    }

    /** The first call is slow, and must not use up a request's time. */
    @Override
    public void run(ApplicationArguments arguments) {
        try {
            client.call("GET", "/api", null, Duration.ofSeconds(3));
        } catch (ApiFailure e) {
            // The sweep reports a fault that lasts.
        }
        var unused = sweeper.scheduleWithFixedDelay(guard::sweep, 10, 60, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
        client.close();
    }
}

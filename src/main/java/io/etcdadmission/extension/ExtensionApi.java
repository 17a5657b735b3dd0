package io.etcdadmission.extension;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.apiserver.delegation.DelegatedGuard;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ListWatch;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.server.BodyLimits;
import io.etcdadmission.server.GuestLimits;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.function.Consumer;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.Ordered;

/** The extension API: serves reports on EtcdClusters, and reviews, to the callers that Kubernetes authorizes. */
public final class ExtensionApi implements Ordered, ApplicationRunner, AutoCloseable {
    // The longest that the webhook's readiness waits for kube-apiserver. It spares callers a 503 during a rollout.
    private static final Duration HEAD_START = Duration.ofSeconds(3);
    private static final int HEAP_PER_REPORT_BYTE = 12;

    private final ApiClient client;
    private final DelegatedGuard guard;
    private final ReportsAndReviews group;
    private final GuestApi api;

    private ExtensionApi(ApiClient client, BeanFactory beans) {
        this.client = client;
        ObjectMapper mapper = beans.getBean(ObjectMapper.class);
        guard = new DelegatedGuard(client, mapper);
        Policy policy = beans.getBean(Policy.class);
        GuestLimits limits = new GuestLimits(beans);
        group = new ReportsAndReviews(
                policy,
                beans.getBean(ClusterReader.class),
                policy.settings().forms(),
                form -> new ListWatch(
                        client,
                        new ResourcePath(
                                form.kind().group(),
                                form.kind().version(),
                                form.kind().resource(),
                                ""),
                        "",
                        limits::whileDecoding,
                        mapper),
                beans.getBean(BodyLimits.class).heapBytes() / HEAP_PER_REPORT_BYTE);
        api = new GuestApi(
                beans,
                guard,
                server -> group.register(
                        server.postStartHook("read-front-proxy", guard::start), beans.getBean(MeterRegistry.class)));
    }

    public static Consumer<GenericApplicationContext> beans(ApiClient client) {
        return context -> {
            context.registerBean(ExtensionApi.class, () -> new ExtensionApi(client, context));
            GuestApi.register(context, () -> context.getBean(ExtensionApi.class).api);
        };
    }

    /** Orders this runner before the warm-up. */
    @Override
    public int getOrder() {
        return 0;
    }

    @Override
    public void run(ApplicationArguments arguments) throws InterruptedException {
        api.server().awaitReady(HEAD_START);
    }

    @Override
    public void close() {
        group.close();
        guard.close();
        client.close();
    }
}

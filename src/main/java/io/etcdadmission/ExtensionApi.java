package io.etcdadmission;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.apiserver.delegation.DelegatedGuard;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ListWatch;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.resources.AdmissionGroup;
import io.etcdadmission.server.BodyLimits;
import io.etcdadmission.server.GuestLimits;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.Ordered;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The extension API: reports on a cluster's EtcdClusters, and reviews, for those whom that cluster allows. */
final class ExtensionApi implements Ordered, ApplicationRunner, AutoCloseable {
    // Enough to spare a rollout's callers a 503. The webhook's readiness never waits longer for kube-apiserver.
    private static final Duration HEAD_START = Duration.ofSeconds(3);
    private static final int HEAP_PER_REPORT_BYTE = 12;

    private final ApiClient client;
    private final DelegatedGuard guard;
    private final AdmissionGroup group;
    private final GuestApi api;

    private ExtensionApi(ApiClient client, BeanFactory beans) {
        this.client = client;
        ObjectMapper mapper = beans.getBean(ObjectMapper.class);
        guard = new DelegatedGuard(client, mapper);
        group = new AdmissionGroup(
                beans.getBean(Policy.class),
                beans.getBean(ClusterReader.class),
                new ListWatch(client, AdmissionGroup.CLUSTERS, "", new GuestLimits(beans)::whileDecoding, mapper),
                beans.getBean(BodyLimits.class).heapBytes() / HEAP_PER_REPORT_BYTE);
        api = new GuestApi(
                beans,
                guard,
                server -> group.register(
                        server.postStartHook("read-front-proxy", guard::start), beans.getBean(MeterRegistry.class)));
    }

    static Consumer<GenericApplicationContext> beans(
            @Nullable Path kubeconfig, @Nullable String contextName, CommandLine commandLine) {
        ApiClient client;
        try {
            client = ApiClient.of(kubeconfig, contextName, false, Json.newMapper());
        } catch (ApiFailure e) {
            throw new ParameterException(commandLine, ExtensionOptions.SWITCH + ": " + e.getMessage());
        }
        return context -> {
            context.registerBean(ExtensionApi.class, () -> new ExtensionApi(client, context));
            GuestApi.register(context, () -> context.getBean(ExtensionApi.class).api);
        };
    }

    /** Before the warm-up. */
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

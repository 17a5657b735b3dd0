package io.etcdadmission;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.admission.Rehearsal;
import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.apiserver.delegation.DelegatedGuard;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ListWatch;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.resources.AdmissionGroup;
import io.etcdadmission.server.BodyLimits;
import io.etcdadmission.server.BuildVersion;
import io.etcdadmission.server.GuestLimits;
import io.etcdadmission.server.ProxiedCalls;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.info.BuildProperties;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.Ordered;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Puts the extension API on the webhook's port, where it takes every path that the webhook does not have. */
final class ExtensionApi extends HttpFilter implements Ordered, ApplicationRunner, AutoCloseable {
    private static final List<String> HEALTH_PATHS = List.of("/healthz", "/livez", "/readyz");
    // Enough to spare a rollout's callers a 503. The webhook's readiness never waits longer for kube-apiserver.
    private static final Duration HEAD_START = Duration.ofSeconds(3);
    private static final int HEAP_PER_REPORT_BYTE = 12;

    private final Set<String> webhookPaths = new HashSet<>(HEALTH_PATHS);
    private final ApiClient client;
    private final DelegatedGuard guard;
    private final AdmissionGroup group;
    private final ApiServer server;

    private ExtensionApi(ApiClient client, BeanFactory beans) {
        this.client = client;
        webhookPaths.addAll(beans.getBean(Rehearsal.class).paths());
        ObjectMapper mapper = beans.getBean(ObjectMapper.class);
        GuestLimits limits = new GuestLimits(beans);
        guard = new DelegatedGuard(client, mapper);
        group = new AdmissionGroup(
                beans.getBean(Policy.class),
                beans.getBean(ClusterReader.class),
                new ListWatch(client, AdmissionGroup.CLUSTERS, "", limits::whileDecoding, mapper),
                beans.getBean(BodyLimits.class).heapBytes() / HEAP_PER_REPORT_BYTE);
        ApiServer.Builder builder = ApiServer.builder(
                        "etcd-admission", BuildVersion.json(beans.getBean(BuildProperties.class), mapper), mapper)
                .postStartHook("read-front-proxy", guard::start);
        group.register(builder, beans.getBean(MeterRegistry.class));
        server = builder.build(guard, limits);
        server.start();
    }

    /** Spring AOT fixes the beans that it finds, so these are added at run time, and cost nothing otherwise. */
    static Consumer<GenericApplicationContext> beans(
            @Nullable Path kubeconfig, @Nullable String contextName, CommandLine commandLine) {
        ApiClient client;
        try {
            client = ApiClient.of(kubeconfig, contextName, false, Json.newMapper());
        } catch (ApiFailure e) {
            throw new ParameterException(commandLine, ExtensionOptions.SWITCH + ": " + e.getMessage());
        }
        return context -> {
            context.registerBean(ProxiedCalls.class, () -> new ProxiedCalls(ApiServer::statusOfUnreadable));
            context.registerBean(ExtensionApi.class, () -> new ExtensionApi(client, context));
        };
    }

    /** As a filter, after draining and before the hooks' own. As a runner, before the warm-up. */
    @Override
    public int getOrder() {
        return -2;
    }

    @Override
    public void run(ApplicationArguments arguments) throws InterruptedException {
        server.awaitReady(HEAD_START);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        // Spring would answer TRACE by echoing the headers.
        if (webhookPaths.contains(request.getRequestURI())
                && !request.getMethod().equals("TRACE")) {
            chain.doFilter(request, response);
        } else {
            server.serve(request, response);
        }
    }

    @Override
    public void close() {
        server.close();
        group.close();
        guard.close();
        client.close();
    }
}

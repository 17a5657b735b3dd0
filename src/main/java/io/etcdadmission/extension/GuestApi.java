package io.etcdadmission.extension;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.admission.WarmUpReviews;
import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.apiserver.Guard;
import io.etcdadmission.server.FilterOrder;
import io.etcdadmission.server.GuestLimits;
import io.etcdadmission.server.ProxiedCalls;
import io.etcdadmission.server.VersionController;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.info.BuildProperties;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.Ordered;

/** Puts an API on the webhook's port, where it takes every path that the webhook does not have. */
public final class GuestApi extends HttpFilter implements Ordered, ApplicationListener<ContextClosedEvent> {

    private final Set<String> webhookPaths = new HashSet<>(List.of("/healthz", "/livez", "/readyz"));
    private final ApiServer server;

    public GuestApi(BeanFactory beans, Guard guard, Consumer<ApiServer.Builder> contents) {
        webhookPaths.addAll(beans.getBean(WarmUpReviews.class).paths());
        ObjectMapper mapper = beans.getBean(ObjectMapper.class);
        ApiServer.Builder builder = ApiServer.builder(
                "etcd-admission", VersionController.json(beans.getBean(BuildProperties.class), mapper), mapper);
        contents.accept(builder);
        server = builder.build(guard, new GuestLimits(beans));
        server.start();
    }

    /** Registers the beans at run time, as Spring AOT fixes scanned beans at build time. Unused, they cost nothing. */
    public static void register(GenericApplicationContext context, Supplier<GuestApi> api) {
        context.registerBean(ProxiedCalls.class, () -> new ProxiedCalls(ApiServer::statusOfUnreadable));
        context.registerBean(GuestApi.class, api);
    }

    ApiServer server() {
        return server;
    }

    @Override
    public int getOrder() {
        return FilterOrder.GUEST_API;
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

    /** Ends the watches before Tomcat waits for calls in flight, since a watch would keep it waiting. */
    @Override
    public void onApplicationEvent(ContextClosedEvent closing) {
        server.close();
    }
}

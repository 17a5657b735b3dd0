package io.etcdadmission.server;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;

/**
 * Keeps serving for the shutdown delay, since callers learn late that a pod is leaving. Spring has gone unready by
 * then and stops this bean before the web server. Kept-alive connections stick to one pod, so each is told to close.
 */
@Order(FilterOrder.DRAINING)
final class Draining implements Filter, SmartLifecycle {
    private final Duration delay;
    private final SlowClients slowClients;
    private volatile boolean running;
    private volatile boolean draining;

    Draining(Duration delay, SlowClients slowClients) {
        this.delay = delay;
        this.slowClients = slowClients;
    }

    boolean hasBegun() {
        return draining;
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        // When the port has no connection to spare, busy callers must reconnect too, so that others get a turn.
        if (draining || slowClients.areCrowding(request.getLocalPort())) {
            ((HttpServletResponse) response).setHeader(HttpHeaders.CONNECTION, "close");
        }
        chain.doFilter(request, response);
    }

    @Override
    public void start() {
        running = true;
        draining = false;
    }

    @Override
    public void stop() {
        draining = true;
        try {
            Thread.sleep(delay.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // Close unused connections now: while Tomcat finishes the calls in flight, it would drop a new call on one.
        slowClients.closeAllButCallsInFlight();
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}

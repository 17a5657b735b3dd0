package io.etcdadmission.server;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import org.springframework.beans.factory.BeanFactory;

/** The webhook's limits on bodies, for another API in the same process. It leaves room for ordinary reviews. */
public final class GuestLimits extends HttpFilter {
    private static final Duration BACKGROUND_PATIENCE = Duration.ofSeconds(30);

    private final BodyLimitFilter bodies;

    public GuestLimits(BeanFactory beans) {
        bodies = beans.getBean(BodyLimitFilter.class);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        bodies.filter(request, response, chain, bodies::guestShareFor);
    }

    /** Runs work that decodes {@code length} bytes of JSON outside any request, once there is memory for it. */
    @SuppressWarnings("try") // a share is only held, never referred to
    public void whileDecoding(int length, Runnable work) {
        try (MemoryBudget.Share share =
                bodies.guestShareFor(length, System.nanoTime() + BACKGROUND_PATIENCE.toNanos())) {
            work.run();
        } catch (MemoryBudget.Exhausted e) {
            throw new IllegalStateException(
                    "large requests have held all memory for " + BACKGROUND_PATIENCE.toSeconds() + " s");
        }
    }
}

package io.etcdadmission.admission;

import io.etcdadmission.admission.Outcome.Result;
import io.etcdadmission.admission.Outcome.Subject;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.server.FilterOrder;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Logs and counts every call to a hook. It runs before the request limits, so it also sees rejected calls. */
@Component
@Order(FilterOrder.RECORDING)
final class RecordingFilter extends HttpFilter {
    private record Recorders(ReviewLog log, ReviewMetrics metrics) {}

    private final Recorders published;
    // The warm-up runs the same code as real calls, but its log lines and metrics go nowhere.
    private final Recorders discarded;

    RecordingFilter(MeterRegistry registry, Policy policy) {
        published = new Recorders(
                new ReviewLog(LoggerFactory.getLogger(ReviewLog.class)), new ReviewMetrics(registry, policy.rules()));
        discarded = new Recorders(
                new ReviewLog(NOPLogger.NOP_LOGGER), new ReviewMetrics(new SimpleMeterRegistry(), policy.rules()));
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Hook hook = Hook.calledBy(request);
        if (hook == null) {
            chain.doFilter(request, response);
            return;
        }
        long start = System.nanoTime();
        try {
            chain.doFilter(request, response);
        } finally {
            Outcome outcome = request.getAttribute(Outcome.ATTRIBUTE) instanceof Outcome answered
                    ? answered
                    : unanswered(response.getStatus());
            Recorders recorders = WarmUpReviews.sent(outcome.subject()) ? discarded : published;
            recorders.metrics().record(hook, outcome, Duration.ofNanos(System.nanoTime() - start));
            recorders.log().write(hook, outcome);
        }
    }

    private static Outcome unanswered(int status) {
        if (status == HttpStatus.TOO_MANY_REQUESTS.value()) {
            return Outcome.unjudged(Subject.UNKNOWN, Result.OVERLOADED, "HTTP " + status);
        }
        // Tomcat sets a client error itself when an upload breaks off.
        return status / 100 == 4
                ? Outcome.unjudged(Subject.UNKNOWN, Result.REFUSED, "HTTP " + status)
                : Outcome.unjudged(Subject.UNKNOWN, Result.FAILED, "no answer was made");
    }
}

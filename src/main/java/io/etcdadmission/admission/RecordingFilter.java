package io.etcdadmission.admission;

import io.etcdadmission.admission.Outcome.Result;
import io.etcdadmission.admission.Outcome.Subject;
import io.etcdadmission.policy.Policy;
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

/** Logs and counts every call to a hook. It stands outside the limits, so it also sees the calls that they turn away. */
@Component
@Order(-1)
final class RecordingFilter extends HttpFilter {
    private record Books(ReviewLog log, ReviewMetrics metrics) {}

    private final Rehearsal rehearsal;
    private final Books published;
    // A rehearsal runs the same code, so that this is warm too, but nobody reads its books.
    private final Books discarded;

    RecordingFilter(MeterRegistry registry, Policy policy, Rehearsal rehearsal) {
        this.rehearsal = rehearsal;
        published = new Books(
                new ReviewLog(LoggerFactory.getLogger(ReviewLog.class)), new ReviewMetrics(registry, policy.rules()));
        discarded = new Books(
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
            Books books = rehearsal.sent(outcome.subject()) ? discarded : published;
            books.metrics().record(hook, outcome, Duration.ofNanos(System.nanoTime() - start));
            books.log().write(hook, outcome);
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

package io.etcdadmission.guard;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Calls;
import io.etcdadmission.observe.ObjectsByKind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The calls for one request, which share one time limit. */
record TimedCalls(Calls calls, Clock clock, Instant deadline) implements Api {
    private static final Duration LIMIT = Duration.ofSeconds(2);

    static TimedCalls startingNow(Calls calls, Clock clock) {
        return new TimedCalls(calls, clock, clock.instant().plus(LIMIT));
    }

    ObjectsByKind objects() {
        return new ObjectsByKind(this);
    }

    @Override
    public JsonNode get(String path, String accept) {
        return call("GET", path, null);
    }

    JsonNode call(String method, String path, @Nullable JsonNode body) {
        try {
            if (!isOver()) {
                return calls.call(method, path, body, Duration.between(clock.instant(), deadline));
            }
        } catch (ApiFailure e) {
            if (e.httpCode() != 0 || !isOver()) {
                throw e;
            }
        }
        throw new ApiFailure("the API server did not answer within " + LIMIT.toSeconds() + " s");
    }

    // A timer counts whole milliseconds, and so may end a call a little early.
    private boolean isOver() {
        return Duration.between(clock.instant(), deadline).toMillis() <= 1;
    }
}

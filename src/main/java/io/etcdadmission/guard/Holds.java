package io.etcdadmission.guard;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Follows the refusals that are being retried, for the metrics and to keep the log short. Thread-safe. */
final class Holds {
    private static final int MOST_FOLLOWED = 1000;
    private static final Duration BETWEEN_LOG_LINES = Duration.ofMinutes(5);
    // A drain tries every 5 s, but the StatefulSet controller backs off to 1,000 s.
    private static final Duration GIVEN_UP = Duration.ofMinutes(2);
    private static final Duration GIVEN_UP_BY_ROLLOUT = Duration.ofMinutes(20);

    private record Key(GuardRequest.Target target, String namespace, String name) {}

    private record Hold(Instant first, Instant last, Instant logged, Duration patience) {}

    private final Clock clock;
    private final Map<Key, Hold> holds = new HashMap<>();

    Holds(Clock clock) {
        this.clock = clock;
    }

    /** Notes a refusal, and tells whether it repeats one that was logged a short while ago. */
    synchronized boolean refuse(GuardRequest request) {
        Instant now = forgetThoseGivenUp();
        Hold earlier = holds.get(keyOf(request));
        boolean isRepeat = earlier != null && now.isBefore(earlier.logged.plus(BETWEEN_LOG_LINES));
        if (earlier != null || holds.size() < MOST_FOLLOWED) {
            holds.put(
                    keyOf(request),
                    new Hold(
                            earlier == null ? now : earlier.first,
                            now,
                            earlier != null && isRepeat ? earlier.logged : now,
                            request.isRollout() ? GIVEN_UP_BY_ROLLOUT : GIVEN_UP));
        }
        return isRepeat;
    }

    synchronized void admit(GuardRequest request) {
        holds.remove(keyOf(request));
    }

    /** The longest time from a request's first refusal to its latest one. */
    synchronized double longestSeconds() {
        forgetThoseGivenUp();
        return holds.values().stream()
                .mapToDouble(hold -> Duration.between(hold.first, hold.last).toMillis() / 1000.0)
                .max()
                .orElse(0);
    }

    private Instant forgetThoseGivenUp() {
        Instant now = clock.instant();
        holds.values().removeIf(hold -> now.isAfter(hold.last.plus(hold.patience)));
        return now;
    }

    private static Key keyOf(GuardRequest request) {
        return new Key(request.target(), request.namespace(), request.name());
    }
}

package io.etcdadmission.apiserver.routing;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An object's age as kubectl's tables show it, to two or three figures. */
public final class Age {
    private enum Unit {
        SECONDS("s", Duration.ofSeconds(1)),
        MINUTES("m", Duration.ofMinutes(1)),
        HOURS("h", Duration.ofHours(1)),
        DAYS("d", Duration.ofDays(1)),
        YEARS("y", Duration.ofDays(365));

        private final String symbol;
        private final long seconds;

        Unit(String symbol, Duration length) {
            this.symbol = symbol;
            this.seconds = length.toSeconds();
        }
    }

    // A unit is used from a count of two or three. Below about ten, the next smaller unit is shown too, as in 5m30s.
    private static final int FROM = 2;
    private static final int FROM_HOURS = 3;
    private static final int DETAILED_BELOW = 8;
    private static final int DETAILED_MINUTES_BELOW = 10;

    private Age() {}

    public static String of(@Nullable String creationTimestamp, Instant now) {
        if (creationTimestamp == null) {
            return "<unknown>";
        }
        // Two machines' clocks may differ a little.
        long seconds = Math.max(
                0, Duration.between(Instant.parse(creationTimestamp), now).toSeconds());
        Unit[] units = Unit.values();
        for (int i = units.length - 1; i > 0; i--) {
            Unit unit = units[i];
            long count = seconds / unit.seconds;
            if (count >= (unit == Unit.HOURS ? FROM_HOURS : FROM)) {
                long rest = seconds % unit.seconds / units[i - 1].seconds;
                boolean isDetailed =
                        rest > 0 && count < (unit == Unit.MINUTES ? DETAILED_MINUTES_BELOW : DETAILED_BELOW);
                return count + unit.symbol + (isDetailed ? rest + units[i - 1].symbol : "");
            }
        }
        return seconds + Unit.SECONDS.symbol;
    }
}

package io.etcdadmission.text;

import java.math.BigDecimal;
import java.math.RoundingMode;

public final class Sizes {
    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;

    private Sizes() {}

    /** Rounds up to whole MiB, or to tenths of a GiB. */
    public static String shown(long bytes) {
        if (bytes < MIB) {
            return bytes + " bytes";
        }
        BigDecimal amount = BigDecimal.valueOf(bytes)
                .divide(BigDecimal.valueOf(bytes < GIB ? MIB : GIB), bytes < GIB ? 0 : 1, RoundingMode.UP);
        return amount.stripTrailingZeros().toPlainString() + (bytes < GIB ? " MiB" : " GiB");
    }
}

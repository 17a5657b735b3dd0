package io.etcdadmission.shell;

import java.util.function.Supplier;

/** Bounds the work on a script. It counts steps and characters, so the limit does not depend on the machine. */
final class Budget {
    private static final int MOST_STEPS = 60_000;
    private static final int CHARACTERS_PER_STEP = 64;
    private static final int MOST_DEPTH = 60;

    private long left = (long) MOST_STEPS * CHARACTERS_PER_STEP;
    private int depth;

    void chargeStep() {
        charge(CHARACTERS_PER_STEP);
    }

    void charge(long characters) {
        left -= characters;
        if (left < 0) {
            throw new Unfollowable("it takes too many steps");
        }
    }

    <T> T deeper(Supplier<T> work) {
        chargeStep();
        if (++depth > MOST_DEPTH) {
            throw new Unfollowable("it is nested too deeply");
        }
        T result = work.get();
        depth--;
        return result;
    }
}

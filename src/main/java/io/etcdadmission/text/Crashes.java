package io.etcdadmission.text;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** Describes a crash for the log. */
public final class Crashes {
    private static final int FRAMES_SHOWN = 8;

    private Crashes() {}

    /** Returns the exception's class and top stack frames. Its message is left out, as it may quote a user's object. */
    public static String locate(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .limit(FRAMES_SHOWN)
                .map(StackTraceElement::toString)
                .collect(joining(" < ", failure.getClass().getName() + " in ", ""));
    }
}

package io.etcdadmission.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** What the reports of all commands share: a format that is opened on first use, the errors, and the exit code. */
public abstract class RunOutput<E, S> {
    public static final int FAILED = 2;

    private static final int ACCEPTED = 0;
    private static final int DENIED = 1;

    final Console console;
    final List<Failure> failures = new ArrayList<>();

    private final IOSupplier<Format<E, S>> opener;
    private @Nullable Format<E, S> format;

    RunOutput(Console console, IOSupplier<Format<E, S>> opener) {
        this.console = console;
        this.opener = opener;
    }

    /** Records what could not be read or judged. The run goes on. */
    public void fail(@Nullable Place place, String message) {
        fail(new Failure(place, message, false));
    }

    void fail(Failure failure) {
        failures.add(failure);
        console.tell(failure.toString());
    }

    boolean hasBegun() {
        return format != null;
    }

    void write(E entry) {
        Uncheck.run(() -> format().write(entry));
    }

    void writeSummary(S summary) {
        Uncheck.run(() -> format().finish(summary, failures));
    }

    int exitCode(boolean isDenied) {
        if (console.out().checkError()) {
            fail(null, "the output could not be written");
        }
        return !failures.isEmpty() ? FAILED : isDenied ? DENIED : ACCEPTED;
    }

    private Format<E, S> format() throws IOException {
        if (format == null) {
            format = opener.get();
        }
        return format;
    }
}

package io.etcdadmission.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The process's standard streams, each of which may be a terminal. */
public enum Terminal {
    INPUT(0),
    OUTPUT(1),
    ERROR(2);

    private final int descriptor;

    Terminal(int descriptor) {
        this.descriptor = descriptor;
    }

    // Java only tells whether input and output are both terminals, which is never the case at the end of a pipe.
    @SuppressWarnings("SystemConsoleNull") // it is null off a terminal on JDK 17 and 25
    public boolean isAttached() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException notLinux) {
            return System.console() != null;
        }
    }

    boolean takesEscapes() {
        return isAttached() && !"dumb".equals(System.getenv("TERM"));
    }
}

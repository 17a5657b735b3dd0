package io.etcdadmission.report;

import java.io.PrintWriter;

/** A line on the terminal that counts up, and is gone before anything else is printed. */
public final class Progress {
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean isWanted = Terminal.ERROR.takesEscapes();
    private boolean isShown;

    public Progress(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    public void show(String text) {
        if (isWanted) {
            out.flush();
            draw(text);
        }
    }

    public void clear() {
        if (isShown) {
            draw("");
        }
    }

    /** Prints a line that stays. */
    public void note(String message) {
        clear();
        out.flush();
        Stderr.print(err, message);
    }

    private void draw(String text) {
        err.print("\r\033[K" + text);
        err.flush();
        isShown = !text.isEmpty();
    }
}

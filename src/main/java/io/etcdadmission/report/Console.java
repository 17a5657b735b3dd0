package io.etcdadmission.report;

import io.etcdadmission.text.UserText;
import java.io.PrintWriter;

/** Where a command writes its report, and its errors and hints. */
public record Console(PrintWriter out, PrintWriter err) {
    /** For a command whose standard output is taken by a diff or a manifest. */
    public Console withoutStandardOutput() {
        return new Console(err, err);
    }

    /** Prints a line to standard error, after all that has been written to the report. */
    public void tell(String message) {
        out.flush();
        err.println("etcd-admission: " + UserText.oneLine(message));
        err.flush();
    }

    boolean takesColour() {
        return (out.equals(err) ? Terminal.ERROR : Terminal.OUTPUT).takesEscapes()
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }
}

package io.etcdadmission.report;

import io.etcdadmission.text.UserText;
import java.io.PrintWriter;

/** Prints a command's errors and hints to standard error. */
public final class Stderr {
    private Stderr() {}

    public static void print(PrintWriter err, String message) {
        err.println("etcd-admission: " + UserText.oneLine(message));
        err.flush();
    }
}

package io.etcdadmission.report;

import io.etcdadmission.text.UserText;

/** A line of a file, counting from 1. */
public record Place(String file, int line, boolean isOnDisk) {
    /** Returns {@code file:line}, or only the file when the line is 0, which means the whole file. */
    @Override
    public String toString() {
        // GitHub Actions takes a line for a command if it starts with "::", even after spaces.
        return (file.stripLeading().startsWith(":") ? "./" : "")
                + UserText.oneLine(file)
                + (line > 0 ? ":" + line : "");
    }

    Place withALine() {
        return new Place(file, Math.max(1, line), isOnDisk);
    }
}

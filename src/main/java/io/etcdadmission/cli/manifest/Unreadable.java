package io.etcdadmission.cli.manifest;

/** Why input cannot be read, and what to do about it. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int line;
    private final boolean endsFile;

    private Unreadable(int line, String message, boolean endsFile) {
        super(message, null, false, false);
        this.line = line;
        this.endsFile = endsFile;
    }

    /** The documents that follow can still be read. */
    static Unreadable document(int line, String message) {
        return new Unreadable(line, message, false);
    }

    static Unreadable file(int line, String message) {
        return new Unreadable(line, message, true);
    }

    /** 0 when it concerns the whole file. */
    int line() {
        return line;
    }

    boolean endsFile() {
        return endsFile;
    }
}

package io.etcdadmission.yaml;

/** Why input cannot be read, and what to do about it. */
public final class Unreadable extends RuntimeException {
    private final int line;
    private final boolean endsFile;
    private boolean isValidYaml;

    private Unreadable(int line, String message, boolean endsFile) {
        super(message, null, false, false);
        this.line = line;
        this.endsFile = endsFile;
    }

    /** An error in one document. The documents that follow can still be read. */
    static Unreadable document(int line, String message) {
        return new Unreadable(line, message, false);
    }

    /** A document that is sound YAML, but that no Kubernetes object can be. */
    static Unreadable asObject(int line, String message) {
        Unreadable error = document(line, message);
        error.isValidYaml = true;
        return error;
    }

    public boolean isValidYaml() {
        return isValidYaml;
    }

    public static Unreadable file(int line, String message) {
        return new Unreadable(line, message, true);
    }

    /** The line of the error, or 0 when it concerns the whole file. */
    public int line() {
        return line;
    }

    public boolean endsFile() {
        return endsFile;
    }
}

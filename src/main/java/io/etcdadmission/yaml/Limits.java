package io.etcdadmission.yaml;

/** What bounds the memory and time that one file can take. */
public final class Limits {
    private static final int MEBI = 1024 * 1024;

    public static final long FILE_BYTES = 128L * MEBI;
    /** The most characters between two values. The YAML scanner's time is quadratic in that length. */
    static final int RUN_CHARACTERS = 2 * MEBI;
    /** The API server takes no larger request. */
    static final int OBJECT_CHARACTERS = 3 * MEBI;

    static final int OBJECT_VALUES = 300_000;
    public static final int DEPTH = 200;
    /** The most that aliases may add to a file. Without a limit, a small file could expand to a huge one. */
    static final int ALIASED_VALUES = 5_000_000;

    static final int ALIASED_CHARACTERS = 128 * MEBI;
    public static final int BROKEN_DOCUMENTS = 20;

    private Limits() {}

    public static Unreadable fileTooLarge() {
        return Unreadable.file(0, "it is larger than " + FILE_BYTES / MEBI + " MiB; split it");
    }

    static Unreadable runTooLong(int line) {
        return Unreadable.file(line, "a value or comment is longer than " + RUN_CHARACTERS / MEBI + " MiB; shorten it");
    }

    static Unreadable objectTooLarge(int line) {
        return Unreadable.document(
                line,
                "the object is larger than " + OBJECT_CHARACTERS / MEBI + " MiB or has more than " + OBJECT_VALUES
                        + " values, counting any alias in full; shorten it");
    }

    public static Unreadable tooManyBroken() {
        return Unreadable.file(0, "reading stopped after " + BROKEN_DOCUMENTS + " broken documents; correct those");
    }

    static Unreadable tooDeep(int line) {
        return Unreadable.document(line, "it is nested more than " + DEPTH + " levels deep; flatten it");
    }

    static Unreadable tooManyAliases(int line) {
        return Unreadable.file(
                line,
                "its aliases expand to more than " + ALIASED_VALUES + " values or " + ALIASED_CHARACTERS / MEBI
                        + " MiB; split it");
    }
}

package io.etcdadmission.shell;

import java.util.List;
import java.util.Optional;

/** What is known about the machine or the container in which a command runs. */
public interface Host {
    /** Whether this is the program that the caller is looking for. The first word is its name. */
    boolean isServer(List<Text> words);

    /** The text of the file at an absolute path, if it is at hand. */
    Optional<Text> read(String path);

    /**
     * Whether a path exists, of which parts may be unknown.
     *
     * @param kind {@code d} for a folder, {@code f} for a file, or {@code e} for either
     */
    Truth exists(String path, char kind);

    /** Whether the environment may have a variable that the caller has not listed. */
    boolean mayHaveVariable(String name);

    Text hostName();
}

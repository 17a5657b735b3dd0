package io.etcdadmission.yaml;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Optional;

/** The documents of one file, as tokens. What is wrong with them is thrown as {@link Unreadable}. */
public interface Documents {
    /** Reads the text as JSON if it is that, or else as YAML. */
    static Documents in(BufferedReader text) throws IOException {
        return JsonDocuments.areAhead(text) ? new JsonDocuments(text) : new YamlDocuments(text);
    }

    /** Moves on to the next document, even after an error in this one. False at the end of the file. */
    boolean advance() throws IOException;

    Token next() throws IOException;

    default Notation notation() {
        return Notation.YAML;
    }

    /** The template that Helm names above the document, if it has rendered it. */
    default Optional<String> template() {
        return Optional.empty();
    }

    /** Skips what is left of the document, and says whether the word etcd may be anywhere in it. */
    default boolean mayMentionEtcd() throws IOException {
        return true;
    }
}

package io.etcdadmission.etcd;

import io.etcdadmission.compatibility.Internal;
import java.util.List;

/**
 * One flag or environment variable that etcd is started with.
 *
 * @param index its place in the list that it came from
 * @param name a flag's name without dashes, or the variable's
 * @param text the value that etcd gets; empty for a bare flag
 * @param isLiteral false when the text only stands for a value that is filled in later
 * @param written the value as its author wrote it, before any variable in it was filled in
 */
public record Setting(Source source, int index, String name, String text, boolean isLiteral, String written) {
    public Setting(Source source, int index, String name, String text, boolean isLiteral) {
        this(source, index, name, text, isLiteral, text);
    }

    public enum Source {
        OPERATOR,
        ARGUMENT,
        VARIABLE
    }

    public boolean isVariable() {
        return source == Source.VARIABLE;
    }

    public boolean isEmpty() {
        return isLiteral && text.isEmpty();
    }

    /** Whether its author gave no value, so that the text is what a tool put there. */
    @Internal
    public boolean isImplied() {
        return written.isEmpty() && !text.isEmpty();
    }

    /** Whether the variables in its value are all empty, which leaves {@code --name=}. */
    @Internal
    public boolean isBlanked() {
        return !isVariable() && text.isEmpty() && !written.isEmpty();
    }

    /** The flag that it would set, whether or not there is one. */
    public String flagName() {
        return isVariable() && name.startsWith(Flag.VARIABLE_PREFIX) ? Flag.nameOf(name) : name;
    }

    /** All that it says, wherever it stands. */
    public List<Object> content() {
        return List.of(name, text, isLiteral);
    }
}

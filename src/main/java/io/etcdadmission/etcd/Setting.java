package io.etcdadmission.etcd;

import java.util.List;

/**
 * One flag or environment variable that etcd is started with.
 *
 * @param index its place in the list that it came from
 * @param name a flag's name without dashes, or the variable's
 * @param text its value as written; empty for a bare flag
 * @param isLiteral false when the text only stands for a value that is filled in later
 */
public record Setting(Source source, int index, String name, String text, boolean isLiteral) {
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

    /** The flag that it would set, whether or not there is one. */
    public String flagName() {
        return isVariable() ? Flag.nameOf(name) : name;
    }

    /** All that it says, wherever it stands. */
    public List<Object> content() {
        return List.of(name, text, isLiteral);
    }
}

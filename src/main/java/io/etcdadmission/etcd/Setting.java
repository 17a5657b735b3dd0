package io.etcdadmission.etcd;

import java.util.List;

/**
 * One flag or environment variable that etcd is started with.
 *
 * @param index its place in the list that it came from
 * @param name a flag's name without dashes, or the variable's
 * @param text the value that etcd gets; empty for a bare flag
 * @param isLiteral false when the text only stands for a value that is filled in later
 * @param written the value as its author wrote it, before any variable in it was filled in
 * @param origin the field that it came from
 */
public record Setting(
        Source source, int index, String name, String text, boolean isLiteral, String written, Origin origin) {
    public Setting(Source source, int index, String name, String text, boolean isLiteral) {
        this(source, index, name, text, isLiteral, text, Origin.NONE);
    }

    public enum Source {
        /** A flag that the tool which starts etcd sets. */
        OPERATOR,
        ARGUMENT,
        VARIABLE,
        /** A variable that the tool which starts etcd sets. */
        OPERATOR_VARIABLE,
        /** A key of etcd's configuration file, under the name of the flag that it stands for. */
        KEY
    }

    public boolean isVariable() {
        return source == Source.VARIABLE || source == Source.OPERATOR_VARIABLE;
    }

    /** False for what the tool that starts etcd sets by itself. */
    public boolean isFromUser() {
        return source != Source.OPERATOR && source != Source.OPERATOR_VARIABLE;
    }

    public boolean isEmpty() {
        return isLiteral && text.isEmpty();
    }

    /** Whether its author gave no value, so that the text is what a tool put there. */
    public boolean isImplied() {
        return written.isEmpty() && !text.isEmpty();
    }

    /** Whether etcd gets {@code --name=}, with nothing after the equals sign. */
    public boolean isBlanked() {
        return !isVariable() && text.isEmpty() && !written.isEmpty();
    }

    /** The name of the flag that this setting would set, whether or not such a flag exists. */
    public String flagName() {
        return isVariable() && name.startsWith(Flag.VARIABLE_PREFIX) ? Flag.nameOf(name) : name;
    }

    /** The setting's name and value without its position, for comparing settings. */
    public List<Object> content() {
        return List.of(name, text, isLiteral);
    }
}

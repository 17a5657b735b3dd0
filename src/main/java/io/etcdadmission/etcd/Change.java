package io.etcdadmission.etcd;

import java.util.Optional;

/** One change that a piece of advice asks for. It does not say how the user's document spells a setting. */
public sealed interface Change {
    /** Gives a setting the name of another flag, another value, or both. What is empty stays as it is written. */
    record Rewrite(Setting setting, Optional<String> flag, Optional<String> text) implements Change {}

    /** Adds a setting, in the same place and the same shape as one that the user has written. */
    record Addition(Setting beside, String flag, String text) implements Change {}

    record Removal(Setting setting) implements Change {}

    /** Sets a field to a string, a whole number, a boolean, or a list of strings. */
    record FieldValue(Origin field, Object value) implements Change {}

    record FieldName(Origin field, String name) implements Change {}

    record FieldRemoval(Origin field) implements Change {}

    /** Turns a number or a boolean into a string, spelled as the user wrote it. */
    record Quoting(Origin field) implements Change {}

    static Change value(Setting setting, String text) {
        return new Rewrite(setting, Optional.empty(), Optional.of(text));
    }

    static Change name(Setting setting, String flag) {
        return new Rewrite(setting, Optional.of(flag), Optional.empty());
    }

    static Change replacement(Setting setting, String flag, String text) {
        return new Rewrite(setting, Optional.of(flag), Optional.of(text));
    }

    /** Sets a flag where the user has set it already, or else beside another setting. */
    static Change setting(Configuration configuration, String flag, String text, Setting beside) {
        return configuration
                .setting(flag)
                .filter(Setting::isFromUser)
                .map(written -> value(written, text))
                .orElseGet(() -> new Addition(beside, flag, text));
    }
}

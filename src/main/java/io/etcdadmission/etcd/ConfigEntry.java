package io.etcdadmission.etcd;

import io.etcdadmission.text.UserText;

/**
 * One key of etcd's configuration file, with its value.
 *
 * @param key with a dot after its section, as in {@code peer-transport-security.cert-file}
 * @param text for a list, its entries between commas
 * @param isGuessed whether a tool chose the type from the look of the text, so that quotes would not change it
 */
public record ConfigEntry(String key, ValueType type, String text, boolean isGuessed, Origin origin) {
    public enum ValueType {
        STRING("a string"),
        INTEGER("a whole number"),
        FRACTION("a number with a fraction"),
        BOOLEAN("true or false"),
        LIST("a list of strings"),
        OTHER_LIST("a list that holds more than strings"),
        SECTION("a section of keys"),
        /** The value is filled in later. */
        UNKNOWN("unknown");

        private final String description;

        ValueType(String description) {
            this.description = description;
        }

        @Override
        public String toString() {
            return description;
        }
    }

    Setting asSetting(String name, String value, boolean isLiteral) {
        return new Setting(Setting.Source.KEY, 0, name, value, isLiteral, value, origin);
    }

    /** The entry under its own key, for a finding about the key itself. */
    Setting asWritten() {
        return asSetting(UserText.plain(key), text, true);
    }
}

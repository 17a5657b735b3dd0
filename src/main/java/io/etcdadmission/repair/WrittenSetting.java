package io.etcdadmission.repair;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.ConfigKeys;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A setting in the shape that the user's document gives it. The shapes are shared by the forms, so a new form's
 * settings can be repaired without an edit here. Each method answers whether the change was possible.
 */
interface WrittenSetting {
    boolean rewrite(Optional<String> flag, Optional<String> text);

    boolean addBeside(String flag, String text);

    boolean remove();

    static WrittenSetting of(Setting setting, FieldPath field, PatchMaker patch) {
        if (field.excerpt().isPresent()) {
            return new SettingInText(setting, field, patch);
        }
        JsonNode value = patch.valueAt(field);
        boolean isInList = patch.valueAt(field.parent()).isArray();
        if (value.isObject() && isInList) {
            return new Named(setting, field, patch);
        }
        Matcher entry = Pattern.compile("(?isU)(\\s*-*?)" + Pattern.quote(setting.name()) + "(\\s*=\\s*|\\s*\\z)")
                .matcher(value.asText());
        return !setting.isVariable() && entry.lookingAt() && !field.leaf().equalsIgnoreCase(setting.name())
                ? new Entry(setting, field, patch, entry.toMatchResult())
                : new Member(setting, field, patch);
    }

    /** A value as a tool writes it into etcd's configuration file, or else as it is. */
    private static Object typed(Setting setting, String flag, String text) {
        return setting.source() == Setting.Source.KEY ? ConfigKeys.valueOf(flag, text) : text;
    }

    /**
     * One string, as in {@code --name=value}. On a command line, the value may be in the next entry.
     *
     * @param head has the dashes in its first group, and the equals sign in its second
     */
    record Entry(Setting setting, FieldPath field, PatchMaker patch, MatchResult head) implements WrittenSetting {
        private boolean hasValue() {
            return head.group(2).contains("=");
        }

        private Optional<FieldPath> nextEntry() {
            return hasValue() || setting.written().isEmpty()
                    ? Optional.empty()
                    : Optional.of(field.parent().index(NumberUtils.toInt(field.leaf()) + 1));
        }

        @Override
        public boolean rewrite(Optional<String> flag, Optional<String> text) {
            String entry = patch.valueAt(field).asText();
            String name = head.group(1) + flag.orElse(entry.substring(head.end(1), head.start(2)));
            Optional<String> value = text.map(
                    one -> typed(setting, flag.orElse(setting.name()), one).toString());
            Optional<FieldPath> next = nextEntry();
            if (next.isPresent()) {
                return (flag.isEmpty() || patch.set(field, name))
                        && (value.isEmpty() || patch.set(next.get(), value.get()));
            }
            String equals = hasValue() ? head.group(2) : "=";
            return patch.set(field, name + value.map(equals::concat).orElse(entry.substring(head.start(2))));
        }

        @Override
        public boolean addBeside(String flag, String text) {
            String entry = head.group(1) + flag + "=" + text;
            return patch.valueAt(field.parent()).isArray()
                    ? patch.append(field.parent(), entry)
                    : patch.set(field, List.of(patch.valueAt(field).asText(), entry));
        }

        @Override
        public boolean remove() {
            return patch.valueAt(field.parent()).isArray()
                    ? patch.remove(field) && nextEntry().map(patch::remove).orElse(true)
                    : patch.set(field, List.of());
        }
    }

    /** An entry of a list that has a {@code name} and a {@code value}. */
    record Named(Setting setting, FieldPath field, PatchMaker patch) implements WrittenSetting {
        private String nameOf(String flag) {
            return switch (setting.source()) {
                case VARIABLE -> Flag.variableOf(flag);
                case KEY -> Strings.CS.replaceOnce(Flag.variableOf(flag), Flag.VARIABLE_PREFIX, prefixOfKeys());
                default -> flag;
            };
        }

        /** A variable that stands for a key has one more word before it, as in {@code ETCD_CFG_NAME}. */
        private String prefixOfKeys() {
            String name = patch.valueAt(field).path("name").asText();
            return name.substring(0, name.indexOf('_', Flag.VARIABLE_PREFIX.length()) + 1);
        }

        @Override
        public boolean rewrite(Optional<String> flag, Optional<String> text) {
            return (flag.isEmpty() || patch.set(field.field("name"), nameOf(flag.get())))
                    && (text.isEmpty()
                            || (!patch.valueAt(field).has("valueFrom")
                                    && patch.set(
                                            field.field("value"),
                                            typed(setting, flag.orElse(setting.name()), text.get())
                                                    .toString())));
        }

        @Override
        public boolean addBeside(String flag, String text) {
            return patch.append(field.parent(), Map.of("name", nameOf(flag), "value", text));
        }

        @Override
        public boolean remove() {
            return patch.remove(field);
        }
    }

    /** A member of an object, or one of the values that Talos lets a member list. */
    record Member(Setting setting, FieldPath field, PatchMaker patch) implements WrittenSetting {
        private FieldPath fieldOf(String flag) {
            return field.parent().key(setting.isVariable() ? Flag.variableOf(flag) : flag);
        }

        @Override
        public boolean rewrite(Optional<String> flag, Optional<String> text) {
            FieldPath renamed = flag.map(this::fieldOf).orElse(field);
            return (flag.isEmpty() || patch.rename(field, renamed.leaf()))
                    && (text.isEmpty() || patch.set(renamed, typed(setting, flag.orElse(setting.name()), text.get())));
        }

        @Override
        public boolean addBeside(String flag, String text) {
            return patch.set(fieldOf(flag), typed(setting, flag, text));
        }

        @Override
        public boolean remove() {
            return patch.remove(field);
        }
    }
}

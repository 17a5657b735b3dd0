package io.etcdadmission.repair;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.ConfigKeys;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.Setting;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A setting within a longer text, such as a script, a unit or a configuration file. Each has quoting of its own, so only
 * what is spelled out is changed, and only to characters that mean nothing special in any of them.
 */
record SettingInText(Setting setting, FieldPath field, PatchMaker patch) implements WrittenSetting {
    private static final Pattern HARMLESS = Pattern.compile("[\\w.,:=/+-]++(?<!:)");
    private static final Pattern GAP_AT_THE_END = Pattern.compile("(?:[ \\t]|\\\\\\n){1,200}\\z");

    /** Has groups for the dashes, the name, what follows the name, the quote and the value. */
    private Optional<MatchResult> spelling() {
        boolean isBare = !setting.isVariable() && setting.written().isEmpty();
        String value = isBare ? "()()()" : "(=|:[ \\t]++|[ \\t]++)([\"']?)(" + Pattern.quote(setting.text()) + ")\\4";
        Matcher match = Pattern.compile(
                        "(-{0,2})(" + Pattern.quote(setting.name()) + ")" + value + "(?=[\\s\"';)]|\\z)")
                .matcher(text());
        return match.region(start(), text().length()).lookingAt()
                ? Optional.of(match.toMatchResult())
                : Optional.empty();
    }

    private String text() {
        return patch.valueAt(field).asText();
    }

    private int start() {
        return field.excerpt().orElseThrow().offset();
    }

    @Override
    public boolean rewrite(Optional<String> flag, Optional<String> text) {
        MatchResult old = spelling().orElse(null);
        if (old == null || !text.stream().allMatch(HARMLESS.asMatchPredicate())) {
            return false;
        }
        String name = flag.map(other -> setting.isVariable() ? Flag.variableOf(other) : other)
                .orElse(old.group(2));
        String value = text.map(other -> {
                    boolean isKey = old.group(3).startsWith(":");
                    // In a configuration file, the quotes decide the type.
                    String quote = !isKey
                            ? old.group(4)
                            : ConfigKeys.valueOf(flag.orElse(setting.name()), other) instanceof String ? "\"" : "";
                    return StringUtils.defaultIfEmpty(old.group(3), "=") + quote + other + quote;
                })
                .orElse(text().substring(old.end(2), old.end()));
        return patch.splice(field, old.start(2), old.end(), name + value);
    }

    @Override
    public boolean addBeside(String flag, String text) {
        return false;
    }

    @Override
    public boolean remove() {
        MatchResult old = spelling().orElse(null);
        if (old == null) {
            return false;
        }
        String before = text().substring(text().lastIndexOf('\n', start()) + 1, start());
        String after = StringUtils.substringBefore(text().substring(old.end()), '\n');
        if (old.group().equals(text())) {
            return patch.valueAt(field.parent()).isArray() && patch.remove(field.whole());
        }
        if (old.group(1).isEmpty()) {
            // In a script, the line may be all that a branch holds.
            boolean isLineOfSettings = before.matches("|Environment=| *")
                    && after.isBlank()
                    && (!setting.isVariable() || Related.isTextFile(field))
                    && !text().contains("\\\n" + before + old.group())
                    && !text().startsWith("#!");
            return isLineOfSettings
                    && patch.splice(
                            field,
                            start() - before.length(),
                            Math.min(text().length(), old.end() + after.length() + 1),
                            "");
        }
        // The gap before a flag goes with it, so that no backslash is left at the end of a command.
        Matcher gap = GAP_AT_THE_END.matcher(text()).region(Math.max(0, start() - 400), start());
        return gap.find()
                && !text().startsWith("\n", gap.start() - 1)
                && patch.splice(field, gap.start(), old.end(), "");
    }
}

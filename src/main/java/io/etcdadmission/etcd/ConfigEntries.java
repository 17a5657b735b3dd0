package io.etcdadmission.etcd;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.ConfigEntry.ValueType;
import io.etcdadmission.text.Secrets;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** What etcd refuses or ignores in a configuration file, beyond what it would in the same flags. */
public final class ConfigEntries {
    private ConfigEntries() {}

    static void check(Configuration configuration, Consumer<ConfigError> report) {
        if (configuration.entries().isEmpty()) {
            return;
        }
        ConfigKeys keys = ConfigKeys.of(configuration.release());
        for (ConfigEntry entry : configuration.entries()) {
            if (entry.type() == ValueType.UNKNOWN) {
                continue;
            }
            if (keys.isSection(entry.key()) && entry.type() != ValueType.SECTION) {
                report.accept(misfit(entry, ValueType.SECTION.toString(), Advice.of("indent its keys below it")));
            }
            keys.named(entry.key())
                    .filter(key -> key.type() != entry.type())
                    .ifPresent(key -> report.accept(misfit(
                            entry,
                            key.isDuration()
                                    ? "a whole number of nanoseconds"
                                    : key.type().toString(),
                            fixOfType(entry, key, configuration))));
        }
        retentionWithoutMode(configuration)
                .filter(retention -> GoValues.parseDuration(retention.text())
                        .filter(period -> !period.isZero())
                        .isPresent())
                .ifPresent(retention -> report.accept(needsMode(retention, "so etcd exits", true)));
    }

    private static ConfigError misfit(ConfigEntry entry, String expected, Advice fix) {
        String found = Secrets.areUnder(entry.key())
                ? entry.type().toString()
                : switch (entry.type()) {
                    case STRING -> "the string " + quoted(entry.text());
                    case INTEGER, FRACTION -> "the number " + UserText.plain(entry.text());
                    case BOOLEAN -> "the boolean " + entry.text();
                    default -> entry.type().toString();
                };
        return ConfigError.toCombination(
                        entry.asWritten(),
                        "must be " + expected + " in etcd's configuration file, but "
                                + (entry.isGuessed() ? "is written there as " : "is ") + found,
                        fix)
                .quoting(entry.type() == ValueType.STRING && !Secrets.areUnder(entry.key()) ? entry.text() : "");
    }

    private static Advice fixOfType(ConfigEntry entry, ConfigKeys.Key key, Configuration configuration) {
        String text = entry.text();
        if (key.type() == ValueType.LIST) {
            return entry.type() == ValueType.STRING && !text.isEmpty()
                    ? Advice.safe(
                            "write [" + UserText.plain(text) + "]",
                            entry.isGuessed()
                                    ? Change.value(entry.asWritten(), "[" + text + "]")
                                    : new Change.FieldValue(
                                            entry.origin(),
                                            GoValues.entries(text)
                                                    .map(GoValues::trim)
                                                    .toList()))
                    : Advice.of("write a list of strings in square brackets");
        }
        if (key.type() == ValueType.STRING) {
            return fixOfString(entry, key, configuration);
        }
        Setting setting = entry.asSetting(key.flag().name(), key.isDuration() ? text + "ns" : text, true);
        if (key.isDuration() && GoValues.parseDecimal(text).isEmpty()) {
            return GoValues.parseDuration(text)
                    .map(span -> Advice.safe("write " + span.toNanos(), Change.value(setting, span.toNanos() + "ns")))
                    .orElse(Advice.of("write one such as 10000000000 for 10 s"));
        }
        String plain = plainly(text, key.type());
        return Startup.checkValue(configuration, key.flag(), setting)
                .map(ConfigError::advice)
                // A bare number for a duration was hardly meant in nanoseconds, nor one with a leading zero as octal.
                .orElseGet(() -> Advice.safeIf(
                        !key.isDuration() && !text.matches("0\\d.*"),
                        "write " + plain + (entry.type() == ValueType.STRING ? " without quotes" : ""),
                        Change.value(setting, plain)));
    }

    private static String plainly(String text, ValueType type) {
        return (type == ValueType.BOOLEAN ? GoValues.parseBool(text) : GoValues.parseInt(text))
                .map(Object::toString)
                .orElse(UserText.plain(text));
    }

    private static Advice fixOfString(ConfigEntry entry, ConfigKeys.Key key, Configuration configuration) {
        if (entry.type() == ValueType.LIST
                || entry.type() == ValueType.OTHER_LIST
                || entry.type() == ValueType.SECTION) {
            return Advice.of("write a single string, with commas between its parts");
        }
        if (!entry.isGuessed()) {
            return Advice.safe("put it in quotes", new Change.Quoting(entry.origin()));
        }
        if (key.flag().name().equals(Compaction.RETENTION) && entry.type() == ValueType.INTEGER) {
            // In the mode revision, etcd takes the nanoseconds of a duration for the number of revisions.
            String span = entry.text() + (Compaction.countsRevisions(configuration) ? "ns" : "h");
            Change unit = Change.value(entry.asWritten(), span);
            return configuration.has(Compaction.MODE)
                    ? Advice.safe("write " + span, unit)
                    : Advice.safe(
                            "write " + span + ", and set " + Compaction.MODE + " to periodic",
                            unit,
                            new Change.Addition(entry.asWritten(), Compaction.MODE, "periodic"));
        }
        return Advice.of("use a value that does not look like a number or a boolean");
    }

    /** Before 3.6, the mode has no default in a file. */
    private static Optional<Setting> retentionWithoutMode(Configuration configuration) {
        return configuration
                .setting(Compaction.RETENTION)
                .filter(retention -> retention.source() == Setting.Source.KEY
                        && retention.isLiteral()
                        && configuration.release().isBefore(3, 6, 0)
                        && !configuration.has(Compaction.MODE));
    }

    private static ConfigError needsMode(Setting retention, String outcome, boolean isAPeriod) {
        return ConfigError.toCombination(
                retention,
                "has no " + Compaction.MODE + ", which has no default in this release's configuration file, " + outcome,
                Advice.safeIf(
                        isAPeriod,
                        "set " + Compaction.MODE + " to periodic",
                        new Change.Addition(retention, Compaction.MODE, "periodic")),
                Compaction.MODE);
    }

    static void findIneffective(Configuration configuration, Consumer<ConfigError> report) {
        retentionWithoutMode(configuration)
                .filter(retention -> GoValues.parseDecimal(retention.text())
                        .filter(count -> count.signum() > 0)
                        .isPresent())
                .ifPresent(retention -> report.accept(needsMode(retention, "so etcd never compacts", false)));
    }

    /** Returns the entries whose key the release does not have, each under its own key. */
    public static List<Setting> ignored(Configuration configuration) {
        ConfigKeys keys = ConfigKeys.of(configuration.release());
        return configuration.entries().stream()
                .filter(entry -> keys.named(entry.key()).isEmpty() && !keys.isSection(entry.key()))
                // A section that is ignored as a whole is reported once.
                .filter(entry -> !entry.key().contains(".")
                        || !ConfigKeys.SECTIONS.contains(StringUtils.substringBefore(entry.key(), '.'))
                        || keys.isSection(StringUtils.substringBefore(entry.key(), '.')))
                .map(ConfigEntry::asWritten)
                .toList();
    }

    /** The key that was probably meant by one that the release does not have. */
    public static Optional<String> keyMeantBy(String written, Release release) {
        ConfigKeys keys = ConfigKeys.of(release);
        String leaf = written.substring(written.lastIndexOf('.') + 1).replaceFirst("^-+", "");
        String section = written.substring(0, written.lastIndexOf('.') + 1);
        List<String> siblings = keys.names()
                .filter(name -> name.startsWith(section) && name.indexOf('.', section.length()) < 0)
                .map(name -> name.substring(section.length()))
                .toList();
        return keys.keyFor(leaf.startsWith(Flag.VARIABLE_PREFIX) ? Flag.nameOf(leaf) : leaf)
                .or(() -> Spelling.nearest(leaf, siblings).map(name -> section + name));
    }
}

package io.etcdadmission.etcd;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Predicts the checks that etcd makes before it serves, as far as they need no file and no network. */
public final class Startup {
    private Startup() {}

    /** The values that etcd refuses, alone or together. */
    public static void checkValues(Configuration configuration, Consumer<ConfigError> report) {
        configuration.errors(Startup::findInValues).forEach(report);
    }

    private static void findInValues(Configuration configuration, Consumer<ConfigError> report) {
        for (Setting setting : configuration.written()) {
            configuration
                    .table()
                    .setBy(setting)
                    .filter(flag -> (setting.isLiteral() && !setting.isEmpty()) || setting.isBlanked())
                    .filter(flag -> !(flag.name().equals("log-level") && LogSettings.mayIgnoreLevel(configuration)))
                    .flatMap(flag -> new Values(configuration, setting, flag).check())
                    .ifPresent(report);
        }
        ConfigEntries.check(configuration, report);
        checkTogether(configuration, report);
        GoRuntime.check(configuration, report);
    }

    /** etcd parses every occurrence of a flag, so it also refuses some values that a later one would replace. */
    public static Optional<ConfigError> checkReplaced(Configuration configuration, Setting setting) {
        return configuration
                .table()
                .setBy(setting)
                .filter(flag -> (setting.isLiteral() && !setting.isEmpty()) || setting.isBlanked())
                .flatMap(flag -> new Values(configuration, setting, flag).checkSyntax());
    }

    /** Returns etcd's error, if any, to setting the flag to this value. */
    public static Optional<ConfigError> checkValue(Configuration configuration, Flag flag, String text) {
        return checkValue(configuration, flag, new Setting(Setting.Source.ARGUMENT, 0, flag.name(), text, true));
    }

    public static Optional<ConfigError> checkValue(Configuration configuration, Flag flag, Setting setting) {
        return new Values(configuration, setting, flag)
                .check()
                .or(() -> conflicts(configuration.with(flag.name(), setting.text())).stream()
                        .filter(conflict -> conflict.setting().name().equals(flag.name())
                                && conflict.alsoReads().isEmpty())
                        .findFirst());
    }

    /** Returns the problems that keep etcd from serving although each value parses. */
    static List<ConfigError> conflicts(Configuration configuration) {
        List<ConfigError> conflicts = new ArrayList<>();
        checkTogether(configuration, conflicts::add);
        Timing.check(configuration, conflicts::add);
        Capacity.check(configuration, conflicts::add);
        return conflicts;
    }

    private static void checkTogether(Configuration configuration, Consumer<ConfigError> report) {
        if (!configuration.isComplete()) {
            // What seems to be missing beside a setting may be among those that are out of sight.
            return;
        }
        LogSettings.check(configuration, report);
        new TlsSettings(configuration, report).check();
        FeatureSettings.check(configuration, report);
        CrashingValues.check(configuration, report);
        Folders.check(configuration, report);
    }
}

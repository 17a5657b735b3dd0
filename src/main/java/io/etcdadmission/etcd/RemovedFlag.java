package io.etcdadmission.etcd;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A flag, or a value of one, that etcd has dropped without a successor. The rows are in {@code dropped.tsv}.
 *
 * @param idle the value with which the flag does nothing, or a dash
 * @param reason the words that follow "etcd has dropped it"
 */
public record RemovedFlag(String idle, Advice.Safety removal, String reason) {
    private static final Map<String, RemovedFlag> BY_SETTING = DataFile.rows("dropped.tsv").stream()
            .collect(Collectors.toMap(
                    row -> row[0],
                    row -> new RemovedFlag(row[1], Advice.Safety.valueOf(row[2].toUpperCase(Locale.ROOT)), row[3])));

    /** Looks up a flag's name, or {@code name=value}. */
    public static Optional<RemovedFlag> named(String setting) {
        return Optional.ofNullable(BY_SETTING.get(setting));
    }

    /** The advice for a setting whose flag or value is one of these. */
    public static Optional<Advice> adviceOn(Setting setting) {
        return named(setting.flagName())
                .or(() -> named(setting.flagName() + "=" + setting.text()))
                .map(dropped -> Advice.toRemove(
                        setting,
                        dropped.isIdle(setting) ? Advice.Safety.SAFE : dropped.removal,
                        ", as etcd has dropped it " + dropped.reason));
    }

    boolean isIdle(Setting setting) {
        return setting.isLiteral()
                && GoValues.parseBool(setting.text())
                        .map(String::valueOf)
                        .orElse(setting.text())
                        .equals(idle);
    }
}

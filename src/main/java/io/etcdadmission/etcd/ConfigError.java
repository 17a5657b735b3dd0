package io.etcdadmission.etcd;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why etcd would not start.
 *
 * @param problem the words that follow the setting's name, as in "takes a whole number"
 * @param instead the value, or the part of it, that is wrong; null when the problem says it all
 * @param quotes the user's values that the message repeats
 * @param alsoReads the other flags that contribute to the problem
 * @param mayBeNewer whether a release that the table lacks might accept it
 */
public record ConfigError(
        Setting setting,
        String problem,
        @Nullable String instead,
        List<String> quotes,
        Advice advice,
        List<String> alsoReads,
        boolean mayBeNewer) {
    public String fix() {
        return advice.sentence();
    }

    static ConfigError toValue(Setting setting, String problem, String instead, String fix) {
        return toValue(setting, problem, instead, Advice.of(fix));
    }

    static ConfigError toValue(Setting setting, String problem, String instead, Advice advice) {
        return new ConfigError(setting, problem, instead, List.of(instead), advice, List.of(), false);
    }

    static ConfigError toChoice(Setting setting, String problem, String instead, String fix) {
        return toChoice(setting, problem, instead, Advice.of(fix));
    }

    static ConfigError toChoice(Setting setting, String problem, String instead, Advice advice) {
        return new ConfigError(setting, problem, instead, List.of(instead), advice, List.of(), true);
    }

    static ConfigError toCombination(Setting setting, String problem, String fix, String... alsoReads) {
        return toCombination(setting, problem, Advice.of(fix), alsoReads);
    }

    static ConfigError toCombination(Setting setting, String problem, Advice advice, String... alsoReads) {
        return new ConfigError(setting, problem, null, List.of(), advice, List.of(alsoReads), false);
    }

    ConfigError quoting(String... values) {
        return new ConfigError(setting, problem, instead, List.of(values), advice, alsoReads, mayBeNewer);
    }
}

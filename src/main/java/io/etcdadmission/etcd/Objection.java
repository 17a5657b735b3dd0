package io.etcdadmission.etcd;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why etcd would not start. Only {@code instead} holds text that a user wrote.
 *
 * @param problem the words that follow the setting's name, as in "takes a whole number"
 * @param instead the value, or the part of it, that is wrong; null when the problem says it all
 * @param alsoReads the other flags that contribute to the problem
 * @param mayBeNewer whether a release that the table lacks might accept it
 */
public record Objection(
        Setting setting,
        String problem,
        @Nullable String instead,
        String fix,
        List<String> alsoReads,
        boolean mayBeNewer) {
    static Objection toValue(Setting setting, String problem, String instead, String fix) {
        return new Objection(setting, problem, instead, fix, List.of(), false);
    }

    static Objection toChoice(Setting setting, String problem, String instead, String fix) {
        return new Objection(setting, problem, instead, fix, List.of(), true);
    }

    static Objection toCombination(Setting setting, String problem, String fix, String... alsoReads) {
        return new Objection(setting, problem, null, fix, List.of(alsoReads), false);
    }
}

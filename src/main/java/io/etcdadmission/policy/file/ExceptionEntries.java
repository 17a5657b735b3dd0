package io.etcdadmission.policy.file;

import io.etcdadmission.policy.ExceptionEntry;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The entries under the key {@code exceptions}. */
final class ExceptionEntries {

    private static final String NO_WILDCARD = "an exception is for one object, so write its exact ";

    private static final Key<String> NAMESPACE = new Key<>(
                    "namespace",
                    Shape.matching("[-a-z0-9]+", "is no namespace; " + NO_WILDCARD + "namespace"),
                    "The object's namespace.")
            .requiredAsIn("prod");
    private static final Key<String> NAME = new Key<>(
                    "name",
                    Shape.matching("[-a-z0-9.]+", "is no object's name; " + NO_WILDCARD + "name"),
                    "The object's name.")
            .requiredAsIn("ledger");
    private static final Key<String> REASON = new Key<>(
                    "reason",
                    Shape.TEXT.map(StringUtils::normalizeSpace),
                    "Why the object may break these rules. Findings show it.")
            .requiredAsIn("being migrated");
    private static final Key<LocalDate> UNTIL = new Key<>(
                    "until",
                    Shape.matching(
                                    "[0-9]{4}-[0-9]{2}-[0-9]{2}",
                                    "is no date; write the year, month and day, as in 2027-03-01")
                            .then(ExceptionEntries::date),
                    "The last day on which the exception holds, in UTC. Without it, the exception never ends.")
            .asGuard();

    private ExceptionEntries() {}

    static Shape<List<ExceptionEntry>> shape(RuleIds ids) {
        Key<List<String>> rules = new Key<>(
                        "rules",
                        ids.soft().list("it names no rule; add the id from a finding"),
                        "The ids of the rules that the object may break.")
                .requiredAsIn("[fault-tolerance]");
        return Shape.object(NAMESPACE, NAME, rules, REASON, UNTIL)
                .then((members, value) -> new ExceptionEntry(
                        members.get(NAMESPACE),
                        members.get(NAME),
                        members.get(rules),
                        members.get(REASON),
                        members.find(UNTIL),
                        value.value().line()))
                .list();
    }

    private static LocalDate date(String text, PolicyValue value) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw value.invalid("there is no day " + text + "; write the year, then the month, then the day");
        }
    }
}

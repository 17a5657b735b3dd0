package io.etcdadmission.policy.file;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.etcdadmission.policy.ExceptionEntry;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The entries under the key {@code exceptions}. */
final class ExceptionEntries {

    private static final String NO_WILDCARD = "an exception is for one object, so write its exact ";

    private static final Key<String> NAMESPACE = new Key<>(
            "namespace",
            Shape.matching("[-a-z0-9]+", "is no namespace; " + NO_WILDCARD + "namespace"),
            "The object's namespace.");
    private static final Key<String> NAME = new Key<>(
            "name",
            Shape.matching("[-a-z0-9.]+", "is no object's name; " + NO_WILDCARD + "name"),
            "The object's name.");
    private static final Key<String> FILE = new Key<>(
            "file",
            Shape.matching("[^*?\\x00]+", "is no path; an exception is for one file, so write its exact path"),
            "The file that holds the object, from the current folder or from that of the policy file. Only the commands use it.");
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

    static Shape<List<ExceptionEntry>> shape(RuleIds ids, Path policyFile) {
        Key<List<String>> rules = new Key<>(
                        "rules",
                        ids.soft().list("it names no rule; add the id from a finding"),
                        "The ids of the rules that the object may break.")
                .requiredAsIn("[fault-tolerance]");
        return Shape.object(NAMESPACE, NAME, FILE, rules, REASON, UNTIL)
                .then((members, value) -> {
                    Optional<String> file = members.find(FILE);
                    return new ExceptionEntry(
                            file.isPresent()
                                    ? members.find(NAMESPACE).orElse("")
                                    : members.get(NAMESPACE.required(
                                            "it has no namespace; add one, such as namespace: prod, or name a file")),
                            file.isPresent()
                                    ? members.find(NAME).orElse("")
                                    : members.get(NAME.required(
                                            "it has no name; add one, such as name: ledger, or name a file")),
                            file.map(path -> placesOf(path, policyFile)).orElse(Set.of()),
                            members.get(rules),
                            members.get(REASON),
                            members.find(UNTIL),
                            value.value().line());
                })
                .with(schema -> {
                    ArrayNode choices = schema.putArray("anyOf");
                    choices.addObject()
                            .putArray("required")
                            .add(NAMESPACE.name())
                            .add(NAME.name());
                    choices.addObject().putArray("required").add(FILE.name());
                })
                .list();
    }

    private static Set<String> placesOf(String file, Path policyFile) {
        return Stream.of(Path.of(file), policyFile.resolveSibling(file))
                .map(path -> path.toAbsolutePath().normalize().toString())
                .collect(toSet());
    }

    private static LocalDate date(String text, PolicyValue value) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw value.invalid("there is no day " + text + "; write the year, then the month, then the day");
        }
    }
}

package io.etcdadmission.policy;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Notice;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.text.UserText;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rules that an object's annotation asks to waive. The right to waive belongs to the requester, not the object, so
 * a leftover annotation waives nothing for other users.
 *
 * @param stray the first entry that is not a waivable rule, or empty
 * @param refusal why the waiver is not honoured
 */
record Waiver(Set<String> named, String stray, List<String> waivable, Optional<String> refusal) {
    static final Waiver NONE = new Waiver(Set.of(), "", List.of(), Optional.empty());

    private static final Pattern ENTRY = Pattern.compile("[^,\\s]+");

    static Waiver of(Write write, List<Rule> rules, List<String> groups) {
        String annotation = write.object().text(Fields.WAIVE);
        if (annotation.isEmpty()) {
            return NONE;
        }
        List<String> waivable =
                rules.stream().filter(Rule::isWaivable).map(Rule::id).toList();
        Set<String> named = new HashSet<>();
        String stray = "";
        for (Matcher entry = ENTRY.matcher(annotation); entry.find(); ) {
            if (waivable.contains(entry.group())) {
                named.add(entry.group());
            } else if (stray.isEmpty()) {
                stray = entry.group();
            }
        }
        return new Waiver(named, stray, waivable, refusal(write, groups));
    }

    private static Optional<String> refusal(Write write, List<String> groups) {
        if (groups.isEmpty()) {
            return Optional.of("the policy allows no waivers");
        }
        if (write.context().requester().isEmpty()) {
            return Optional.of("this command ignores waivers");
        }
        return write.context().requester().get().groups().stream().anyMatch(groups::contains)
                ? Optional.empty()
                : Optional.of("only members of " + UserText.oneLine(String.join(" or ", groups)) + " may waive");
    }

    boolean waives(Rule rule) {
        return refusal.isEmpty() && named.contains(rule.id());
    }

    /** The remark to add to a finding that the rule would deny: "waived", why it is not, or nothing. */
    String remarkOn(Rule rule) {
        return named.contains(rule.id())
                ? refusal.map(reason -> "not waived, as " + reason).orElse("waived")
                : "";
    }

    /** Warns about an entry that is not a waivable rule, if the annotation is new or the write is denied. */
    List<Notice> notices(Write write, List<Finding> findings) {
        boolean isNew = write.operation() == Write.Operation.CREATE
                || !write.stored().text(Fields.WAIVE).equals(write.object().text(Fields.WAIVE));
        if (stray.isEmpty() || !(isNew || findings.stream().anyMatch(finding -> finding.action() == Action.DENY))) {
            return List.of();
        }
        String fix = Spelling.fix(stray, waivable, "remove it");
        return List.of(new Notice(Fields.WAIVE, quoted(stray) + " is not a rule that can be waived; " + fix));
    }
}

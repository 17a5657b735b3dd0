package io.etcdadmission.policy;

import static io.etcdadmission.cluster.UserText.quoted;

import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Spelling;
import io.etcdadmission.cluster.UserText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rules that an object's annotation asks to waive. The right to waive is the requester's and never the object's,
 * so an annotation that is left behind gives nobody else anything.
 *
 * @param stray the first entry that names no rule that can be waived, or empty
 */
record Waiver(Set<String> named, String stray, List<String> waivable, List<String> groups, boolean isHonoured) {
    static final Waiver NONE = new Waiver(Set.of(), "", List.of(), List.of(), false);

    private static final Pattern ENTRY = Pattern.compile("[^,\\s]+");

    static Waiver of(Write write, List<Rule> rules, List<String> groups) {
        String annotation = write.object().text(Fields.WAIVE);
        if (annotation.isEmpty()) {
            return NONE;
        }
        List<String> waivable =
                rules.stream().filter(rule -> !rule.isMandatory()).map(Rule::id).toList();
        Set<String> named = new HashSet<>();
        String stray = "";
        for (Matcher entry = ENTRY.matcher(annotation); entry.find(); ) {
            if (waivable.contains(entry.group())) {
                named.add(entry.group());
            } else if (stray.isEmpty()) {
                stray = entry.group();
            }
        }
        return new Waiver(
                named, stray, waivable, groups, write.groups().stream().anyMatch(groups::contains));
    }

    boolean excuses(Rule rule) {
        return isHonoured && named.contains(rule.id());
    }

    /** What to add to a denial by the rule. */
    String remarkOn(Rule rule) {
        if (!named.contains(rule.id())) {
            return "";
        }
        if (isHonoured) {
            return "waived";
        }
        return groups.isEmpty()
                ? "not waived, as the policy allows no waivers"
                : "not waived, as only members of " + UserText.oneLine(String.join(" or ", groups)) + " may waive";
    }

    /** A stray entry is pointed out when it is new, or may be why the write is denied. */
    List<String> notices(Write write, List<Finding> findings) {
        boolean isNew = write.operation() == Write.Operation.CREATE
                || !write.stored().text(Fields.WAIVE).equals(write.object().text(Fields.WAIVE));
        if (stray.isEmpty() || !(isNew || findings.stream().anyMatch(finding -> finding.action() == Action.DENY))) {
            return List.of();
        }
        String fix = Spelling.fix(stray, waivable, "remove it");
        return List.of(Fields.WAIVE + ": " + quoted(stray) + " is not a rule that can be waived; " + fix);
    }
}

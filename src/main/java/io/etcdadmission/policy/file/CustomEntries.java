package io.etcdadmission.policy.file;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleText;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.custom.CustomCheck;
import io.etcdadmission.policy.custom.Expression;
import io.etcdadmission.policy.rules.RuleCatalog;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The entries under the key {@code custom}. */
final class CustomEntries {

    /** The action is empty unless the author has written one. */
    record Entry(CustomRule rule, Optional<Action> action) {}

    private static final int MOST_RULES = 200;
    private static final int MOST_LINES_SEARCHED = 200;

    private static final Key<Action> ACTION = new Key<>(
            "action",
            CommonShapes.ACTION,
            "What a finding does. The default is deny, but only a deny that is written here also blocks when a value is not known.");
    private static final Key<List<Glob>> NAMESPACES = new Key<>(
                    "namespaces",
                    CommonShapes.NAMESPACES,
                    "The namespaces in which the rule holds, with * as a wildcard. The default is all.")
            .asGuard();
    private static final Key<PolicyValue> EXPRESSION = new Key<>(
                    "expression",
                    Shape.TEXT.then((text, value) -> value),
                    "A condition in CEL over etcd, object and oldObject. It is true when the cluster is fine.")
            .requiredAsIn("etcd.replicas >= 3");
    private static final Key<String> MESSAGE =
            new Key<>("message", Shape.TEXT.map(CustomEntries::asClause), "The reason that a finding gives.");
    private static final Key<String> FIX =
            new Key<>("fix", Shape.TEXT.map(CustomEntries::asClause), "What a finding tells its reader to do.");

    private final Key<String> id;
    private final Key<List<Form>> forms;
    private final List<Form> allForms;
    private final Supplier<List<String>> fileLines;

    CustomEntries(RuleCatalog catalog, RuleIds ids, Supplier<List<String>> fileLines) {
        this.id = new Key<>("id", ids.fresh(), "The rule's name in findings, metrics, waivers and exceptions.")
                .requiredAsIn("three-members");
        this.forms =
                new Key<>("forms", CommonShapes.forms(catalog), "The forms that the rule covers. The default is all.");
        this.allForms = catalog.forms();
        this.fileLines = fileLines;
    }

    Shape<List<Entry>> shape() {
        Shape<List<Entry>> entries = Shape.object(id, ACTION, NAMESPACES, forms, EXPRESSION, MESSAGE, FIX)
                .map(this::entry)
                .list();
        return new Shape<>(
                        value -> {
                            if (value.list().size() > MOST_RULES) {
                                throw value.invalid(
                                        "there are more than " + MOST_RULES + " rules; join or remove some");
                            }
                            return entries.read(value);
                        },
                        entries.schema())
                .with(schema -> schema.put("maxItems", MOST_RULES));
    }

    private Entry entry(Shape.Members members) {
        String name = members.get(id);
        Optional<Action> action = members.find(ACTION);
        List<Glob> namespaces = members.find(NAMESPACES).orElse(List.of());

        PolicyValue source = members.get(EXPRESSION);
        String condition = UserText.oneLine(StringUtils.normalizeSpace(source.text()));
        String message = members.find(MESSAGE).orElse("the policy requires " + condition);
        String fix = members.find(FIX).orElse("change the cluster so that it meets this rule");
        Rule rule = new Rule(
                name,
                action.orElse(Action.DENY) == Action.DENY ? Severity.CUSTOM : Severity.ADVISORY,
                Scope.SIZE,
                Check.onFields(new CustomCheck(compile(source), namespaces, message, fix), FieldPath.ROOT));
        return new Entry(
                new CustomRule(
                        rule,
                        new RuleText(condition, message, fix),
                        members.find(forms).orElse(allForms),
                        namespaces),
                action);
    }

    /** A finding goes on after the text, on the same line. */
    private static String asClause(String text) {
        return UserText.oneLine(Strings.CS.removeEnd(StringUtils.normalizeSpace(text), "."));
    }

    private Expression compile(PolicyValue source) {
        String text = source.text();
        try {
            return Expression.compile(text);
        } catch (Expression.Mistake mistake) {
            int at = text.offsetByCodePoints(0, Math.min(mistake.offset(), text.codePointCount(0, text.length())));
            String word = text.substring(at).split("\\s", 2)[0];
            throw source.invalid(
                    lineOf(text.substring(0, at) + word, source.value().line()),
                    (word.isEmpty() ? "" : "at " + UserText.quoted(word) + ": ") + mistake.getMessage());
        }
    }

    /** YAML may have folded the expression's lines into one, so this looks for the line on which its start is complete. */
    private int lineOf(String start, int lineOfKey) {
        List<String> lines = fileLines.get();
        String wanted = StringUtils.deleteWhitespace(start);
        StringBuilder seen = new StringBuilder();
        for (int line = lineOfKey; line <= Math.min(lines.size(), lineOfKey + MOST_LINES_SEARCHED); line++) {
            if (seen.append(StringUtils.deleteWhitespace(lines.get(line - 1))).indexOf(wanted) >= 0) {
                return line;
            }
        }
        return lineOfKey;
    }
}

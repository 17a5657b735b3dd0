package io.etcdadmission.policy.file;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleText;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.rules.RuleCatalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules that the policy file may name: the built-in ones, and the custom ones that have been read so far. */
final class RuleIds {

    static final String FORMAT = "[a-z][-a-z0-9]{0,62}";

    // Reports use these ids for what comes from no rule.
    private static final Set<String> RESERVED = Set.of("notice", "not-judged");

    private final RuleCatalog catalog;
    private final List<Rule> builtIn;
    private final List<String> ids;

    RuleIds(RuleCatalog catalog) {
        this.catalog = catalog;
        builtIn = catalog.policy(Settings.byDefault(catalog.forms())).rules();
        ids = new ArrayList<>(builtIn.stream().map(Rule::id).toList());
    }

    /** Reads the id of a custom rule, which is known from then on. */
    Shape<String> fresh() {
        return Shape.matching(
                        FORMAT,
                        "cannot be an id; use up to 63 lower-case letters, digits and dashes, starting with a letter")
                .then((id, value) -> {
                    if (ids.contains(id) || RESERVED.contains(id)) {
                        throw value.invalid("the id " + id + " is taken; choose another, such as our-" + id);
                    }
                    ids.add(id);
                    return id;
                });
    }

    /** Reads the id of a rule that can be softened. */
    Shape<String> soft() {
        return new Shape<>(value -> requireSoft(value.oneOf(ids, "rule"), value), schema -> {
            schema.put("type", "string").put("pattern", "^" + FORMAT + "$");
            ArrayNode examples = schema.putArray("examples");
            builtIn.stream().filter(rule -> !rule.isMandatory()).forEach(rule -> examples.add(rule.id()));
        });
    }

    Shape<Map<String, Action>> actions() {
        return new Shape<>(this::readActions, schema -> {
            schema.putArray("type").add("object");
            Map<String, RuleText> texts = catalog.texts();
            for (Rule rule : builtIn) {
                (rule.isMandatory() ? Shape.oneOf(List.of(Action.DENY), "action") : CommonShapes.ACTION)
                        .schema()
                        .accept(schema.withObjectProperty("properties")
                                .putObject(rule.id())
                                .put(
                                        "description",
                                        requireNonNull(texts.get(rule.id()))
                                                .plain()
                                                .checks()));
            }
            CommonShapes.ACTION.schema().accept(schema.putObject("additionalProperties"));
        });
    }

    private Map<String, Action> readActions(PolicyValue value) {
        Map<String, Action> actions = new HashMap<>();
        value.members(ids, "rule").forEach((id, written) -> {
            Action action = CommonShapes.ACTION.read(written);
            actions.put(action == Action.DENY ? id : requireSoft(id, written), action);
        });
        return Map.copyOf(actions);
    }

    private String requireSoft(String id, PolicyValue value) {
        if (builtIn.stream().anyMatch(rule -> rule.isMandatory() && rule.id().equals(id))) {
            throw value.invalid("this rule always denies; remove the entry");
        }
        return id;
    }
}

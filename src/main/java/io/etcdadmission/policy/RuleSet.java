package io.etcdadmission.policy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rules for one form, which starts with the shared ones and changes them in {@link Form#configure}. */
public final class RuleSet {
    private final Map<String, Rule> byId = new LinkedHashMap<>();

    public RuleSet(List<Rule> shared) {
        addAll(shared);
    }

    /** Adds rules. A rule with the id of a shared one replaces that one. */
    public void add(Rule... rules) {
        addAll(List.of(rules));
    }

    public void addAll(List<Rule> rules) {
        rules.forEach(rule -> byId.put(rule.id(), rule));
    }

    /** Leaves out shared rules, because the form's documents do not say what those look at. */
    public void remove(List<Rule> rules) {
        rules.forEach(rule -> byId.remove(rule.id()));
    }

    public void replaceAll(UnaryOperator<Rule> replacement) {
        byId.replaceAll((id, rule) -> replacement.apply(rule));
    }

    public Stream<Rule> stream() {
        return byId.values().stream();
    }
}

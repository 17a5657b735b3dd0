package io.etcdadmission.policy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The rules, compiled once for each form and operation. */
public final class RuleTable {
    /** The rules that one kind of write meets, in the order of their findings. */
    record Stages(List<Rule> types, List<Rule> manifest, List<Rule> validation) {}

    private final List<Rule> all;
    private final Map<Form, Set<String>> idsByForm = new LinkedHashMap<>();
    private final Map<Form, Map<Write.Operation, Stages>> stages = new HashMap<>();

    /** Takes one rule for each id, and the rules of each form with that form's own checks. */
    public RuleTable(List<Rule> all, Map<Form, List<Rule>> byForm) {
        this.all = all;
        byForm.forEach(this::compile);
    }

    private void compile(Form form, List<Rule> rules) {
        Map<Write.Operation, Stages> byOperation = new EnumMap<>(Write.Operation.class);
        for (Write.Operation operation : Write.Operation.values()) {
            List<Rule> met = rules.stream()
                    .filter(rule -> rule.scope().covers(operation))
                    .toList();
            byOperation.put(
                    operation,
                    new Stages(
                            withScope(met, scope -> scope == Scope.TYPES),
                            withScope(met, Scope::isForManifests),
                            withScope(met, scope -> !scope.isForManifests())));
        }
        stages.put(form, byOperation);
        idsByForm.put(form, rules.stream().map(Rule::id).collect(toSet()));
    }

    private static List<Rule> withScope(List<Rule> rules, Predicate<Scope> wanted) {
        return rules.stream().filter(rule -> wanted.test(rule.scope())).toList();
    }

    List<Rule> all() {
        return all;
    }

    List<Form> formsOf(Rule rule) {
        return idsByForm.keySet().stream()
                .filter(form -> requireNonNull(idsByForm.get(form)).contains(rule.id()))
                .toList();
    }

    Stages of(Write write) {
        return requireNonNull(requireNonNull(stages.get(write.form())).get(write.operation()));
    }
}

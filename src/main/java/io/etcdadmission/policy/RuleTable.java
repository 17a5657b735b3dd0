package io.etcdadmission.policy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rules, compiled once for each form and operation. */
public final class RuleTable {
    /** The rules that one kind of write meets, in the order of their findings. */
    record Stages(List<Rule> types, List<Rule> manifest, List<Rule> validation) {}

    private final List<Rule> all;
    private final Map<Form, Set<String>> idsByForm = new LinkedHashMap<>();
    private final Map<Form, Map<Write.Operation, Stages>> stages = new HashMap<>();

    /** Lets each form configure the shared rules. The custom rules follow all others, whatever the order says. */
    public RuleTable(List<Form> forms, List<Rule> shared, Comparator<Rule> order, List<CustomRule> custom) {
        Map<String, Rule> builtIn = new LinkedHashMap<>();
        for (Form form : forms) {
            RuleSet set = new RuleSet(shared);
            form.configure(set);
            set.rules().forEach(rule -> builtIn.putIfAbsent(rule.id(), rule));
            Stream<Rule> own =
                    custom.stream().filter(rule -> rule.forms().contains(form)).map(CustomRule::rule);
            compile(form, Stream.concat(set.rules().stream().sorted(order), own).toList());
        }
        all = Stream.concat(
                        builtIn.values().stream().sorted(order), custom.stream().map(CustomRule::rule))
                .toList();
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

    /** One rule for each id. Its check is that of the first form that has the rule. */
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

package io.etcdadmission.policy;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Defaults;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Decides on writes. Immutable and thread-safe. */
public final class Policy {
    private final List<Rule> rules;
    private final List<Rule> typeRules;
    private final Profile profile;
    private final Defaults defaults;

    public Policy(List<Rule> rules, Profile profile, Defaults defaults) {
        this.rules = List.copyOf(rules);
        this.typeRules =
                rules.stream().filter(rule -> rule.scope() == Scope.TYPES).toList();
        this.profile = profile;
        this.defaults = defaults;
    }

    public List<Rule> rules() {
        return rules;
    }

    /** Applies the defaults. Types are checked first, as the schema has not yet seen the object. */
    public Mutation mutate(Write write) {
        Defaults.Applied defaulted = defaulted(write);
        Verdict verdict = judge(write, () -> defaulted, typeRules);
        return new Mutation(verdict, verdict.allowed() ? defaulted : unedited(write));
    }

    /** Judges the object as it arrives, since that is what would be stored. */
    public Verdict validate(Write write) {
        return judge(write, () -> defaulted(write), rules);
    }

    private Defaults.Applied defaulted(Write write) {
        return switch (write.operation()) {
            case CREATE -> defaults.onCreate(write.object());
            case UPDATE -> defaults.onUpdate(write.object(), write.stored());
            case SCALE, DELETE -> unedited(write);
        };
    }

    private static Defaults.Applied unedited(Write write) {
        return new Defaults.Applied(write.object(), List.of(), List.of());
    }

    private Verdict judge(Write write, Supplier<Defaults.Applied> defaulted, List<Rule> candidates) {
        Views views = write.changesStoredObject()
                ? viewsOfChange(write, defaulted.get().document())
                : new Views(write, write, List.of());
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : candidates) {
            if (rule.scope().covers(write.operation())) {
                apply(rule, views, findings);
            }
        }
        return new Verdict(List.copyOf(findings));
    }

    /**
     * One write as the different kinds of rule see it.
     *
     * @param resends the stored object sent back unchanged, with and without its defaults
     */
    private record Views(Write asArrived, Write defaulted, List<Write> resends) {}

    private Views viewsOfChange(Write write, ClusterDocument defaulted) {
        Defaults.Applied storedDefaults = defaults.onUpdate(write.stored(), write.stored());
        ClusterDocument stored = storedDefaults.document();
        Write resend = new Write(write.operation(), stored, stored);
        return new Views(
                new Write(write.operation(), write.object(), stored),
                new Write(write.operation(), defaulted, stored),
                storedDefaults.edits().isEmpty()
                        ? List.of(resend)
                        : List.of(resend, new Write(write.operation(), write.stored(), stored)));
    }

    private void apply(Rule rule, Views views, List<Finding> findings) {
        Write write = rule.scope() == Scope.CHANGE ? views.defaulted() : views.asArrived();
        Action action = profile.actionFor(rule.severity());
        StoredFaults storedFaults = new StoredFaults(rule, views.resends());
        RuleFindings fresh = new RuleFindings(rule.id(), action);
        RuleFindings tolerated = new RuleFindings(rule.id(), Action.WARN);
        rule.findFaults(write, fault -> {
            if (!storedFaults.excuse(fault)) {
                fresh.add(fault.field(), fault.problem(), fault.fix());
            } else if (action == Action.DENY) {
                tolerated.add(fault.field(), fault.problem() + " (already stored, so not blocking)", fault.fix());
            }
        });
        fresh.addTo(findings);
        tolerated.addTo(findings);
    }
}

package io.etcdadmission.policy;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Defaulted;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Decides on writes. Immutable and thread-safe. */
public final class Policy {
    /** The outcome of defaulting a write. When the verdict denies, nothing is edited. */
    public record Mutation(Verdict verdict, Defaulted defaulted) {}

    private static final int MAX_LISTED = 25;

    private final RuleTable rules;
    private final Settings settings;
    private final Clock clock;

    /** The clock tells which exceptions have expired. */
    public Policy(RuleTable rules, Settings settings, Clock clock) {
        this.rules = rules;
        this.settings = settings;
        this.clock = clock;
    }

    /** The same rules under other actions or exceptions. */
    public Policy with(Settings other) {
        return new Policy(rules, other, clock);
    }

    public List<Rule> rules() {
        return rules.all();
    }

    /** The forms that a rule covers, whether they are switched on or not. */
    public List<Form> formsOf(Rule rule) {
        return rules.formsOf(rule);
    }

    public Settings settings() {
        return settings;
    }

    public List<ExceptionEntry> expiredExceptions() {
        return settings.exceptions().stream()
                .filter(exception -> exception.hasExpired(clock))
                .toList();
    }

    /** Returns the policy for the objects of the file with this absolute path, in which the exceptions that name that file hold too. */
    public Policy inFile(String file) {
        List<ExceptionEntry> exceptions = settings.exceptions().stream()
                .map(exception -> exception.in(file))
                .toList();
        return exceptions.equals(settings.exceptions()) ? this : with(settings.withExceptions(exceptions));
    }

    /** Why the rule does not count for an object, in words that follow "as". Empty if it does. */
    public Optional<String> whyNotApplied(Rule rule, String namespace, String name) {
        if (settings.in(namespace).actionFor(rule) == Action.IGNORE) {
            return Optional.of("the policy ignores " + rule.id());
        }
        List<ExceptionEntry> exceptions = settings.exceptions().stream()
                .filter(exception -> exception.isFor(namespace, name))
                .toList();
        Exemption exemption = Exemption.find(rule, Waiver.NONE, exceptions, clock);
        return exemption.standing() == Standing.EXCEPTED
                ? Optional.of("it is " + exemption.reason())
                : Optional.empty();
    }

    /** Applies the defaults. Types are checked first, as the schema has not yet seen the object. */
    public Mutation mutate(Write write) {
        Defaulted defaulted = defaulted(write);
        Verdict verdict =
                new Verdict(judge(write, () -> defaulted, rules.of(write).types(), Waiver.NONE, MAX_LISTED), List.of());
        return new Mutation(verdict, verdict.allowed() ? defaulted : unedited(write));
    }

    /** Judges the object as it arrives, since that is what would be stored. */
    public Verdict validate(Write write) {
        return validate(write, MAX_LISTED);
    }

    /** Like {@link #validate(Write)}, but lists every finding, however many one rule has. */
    public Verdict validateInFull(Write write) {
        return validate(write, Integer.MAX_VALUE);
    }

    private Verdict validate(Write write, int limit) {
        if (write.operation() == Write.Operation.UPDATE) {
            write.form().reuse(write.object(), write.stored());
        }
        Waiver waiver = Waiver.of(write, rules(), settings.waiverGroups());
        List<Finding> findings =
                judge(write, () -> defaulted(write), rules.of(write).validation(), waiver, limit);
        return new Verdict(findings, waiver.notices(write, findings));
    }

    /**
     * Returns what the two hooks would answer in turn to a create, an update or a delete, plus the findings of the rules that
     * apply only to manifests.
     */
    public Verdict preview(Write write) {
        Mutation mutation = mutate(write);
        ClusterDocument defaulted = mutation.defaulted().document();
        if (!mutation.defaulted().edits().isEmpty()) {
            write.form().reuse(defaulted, write.object());
        }
        Verdict hooks = mutation.verdict().allowed()
                ? validate(write.with(defaulted, write.changesStoredObject() ? write.stored() : defaulted))
                : mutation.verdict();
        List<Finding> ofManifest =
                judge(write, mutation::defaulted, rules.of(write).manifest(), Waiver.NONE, MAX_LISTED);
        return new Verdict(
                Stream.concat(ofManifest.stream(), hooks.findings().stream()).toList(),
                Stream.concat(mutation.defaulted().notices().stream(), hooks.notices().stream())
                        .toList());
    }

    /**
     * Returns the findings of every rule, up to a limit for each. Unlike {@link #preview}, it goes on after an ill-typed
     * value, so that a fault is not taken for new when that value is corrected.
     */
    public List<Finding> survey(Write write, int limit) {
        Defaulted defaulted = defaulted(write);
        ClusterDocument object = defaulted.document();
        List<Finding> findings =
                new ArrayList<>(judge(write, () -> defaulted, rules.of(write).manifest(), Waiver.NONE, limit));
        Write arriving = write.with(object, write.changesStoredObject() ? write.stored() : object);
        findings.addAll(judge(arriving, () -> defaulted, rules.of(write).validation(), Waiver.NONE, limit));
        findings.removeIf(finding -> finding.standing() == Standing.EXCEPTED);
        return findings;
    }

    /** Returns the write as the validating hook would get it. */
    public Write withDefaults(Write write) {
        ClusterDocument object = defaulted(write).document();
        return write.with(object, write.changesStoredObject() ? write.stored() : object);
    }

    /** The rule that has made a finding. */
    public Rule ruleOf(Finding finding) {
        return rules().stream()
                .filter(rule -> rule.id().equals(finding.rule()))
                .findFirst()
                .orElseThrow();
    }

    /** Whether a finding denies, or is about a state that would be denied but for a doubt or a softer policy. */
    public boolean isSerious(Finding finding) {
        Rule rule = ruleOf(finding);
        return finding.action() == Action.DENY
                || (!rule.severity().isAdvice() && !rule.scope().isOfChange());
    }

    /** What the rules would look up for a write, each with the first rule that asks. A rule that is off asks for nothing. */
    public Map<Reference, Rule> referencesOf(Write write) {
        Map<Reference, Rule> asked = new LinkedHashMap<>();
        Settings local = settings.in(write.object().namespace());
        for (Rule rule : rules.of(write).validation()) {
            if (rule.check().readsContext() && local.actionFor(rule) != Action.IGNORE) {
                Context.RelatedObjects recorder = reference -> {
                    asked.putIfAbsent(reference, rule);
                    return Lookup.UNKNOWN;
                };
                rule.findFaults(write.in(Context.ofCluster(recorder)), fault -> {});
            }
        }
        return asked;
    }

    private Defaulted defaulted(Write write) {
        boolean isDefaulted =
                write.operation() == Write.Operation.CREATE || write.operation() == Write.Operation.UPDATE;
        return isDefaulted && write.form() instanceof Defaulter form
                ? form.withDefaults(write, settings.defaults())
                : unedited(write);
    }

    private static Defaulted unedited(Write write) {
        return new Defaulted(write.object(), List.of(), List.of());
    }

    private List<Finding> judge(
            Write write, Supplier<Defaulted> defaulted, List<Rule> candidates, Waiver waiver, int limit) {
        Views views = write.changesStoredObject()
                ? viewsOfChange(write, defaulted.get().document())
                : new Views(new WriteDiff(write), new WriteDiff(write), List.of());
        Settings local = settings.in(write.object().namespace());
        // An eviction is held, and a member is down, whoever owns the object.
        String doubt =
                write.operation() == Write.Operation.DISRUPT ? "" : write.form().whyNeverDenied(write);
        List<ExceptionEntry> exceptions = new ArrayList<>(settings.exceptions());
        exceptions.removeIf(exception -> !exception.isFor(write.object()));
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : candidates) {
            Action action = local.actionFor(rule);
            WriteDiff view = rule.scope().isOfChange() ? views.defaulted() : views.asArrived();
            // Only a denial is repeated for a stored fault, and a rule on a change finds none in the stored object.
            boolean reportsOnlyNewFaults = action == Action.WARN || rule.scope() == Scope.CHANGE;
            if (action != Action.IGNORE && !(reportsOnlyNewFaults && view.keepsInputsOf(rule.check()))) {
                Exemption exemption = Exemption.find(rule, waiver, exceptions, clock);
                // An exception turns a denial into a warning, and silences a warning.
                if (action == Action.DENY || exemption.standing() != Standing.EXCEPTED) {
                    new RuleRun(rule, local, exemption, views.resends(), limit)
                            .judge(view.write(), rule.scope() == Scope.HEALTH ? "" : doubt, findings);
                }
            }
        }
        return List.copyOf(findings);
    }

    /**
     * One write as the different kinds of rule see it.
     *
     * @param resends the stored object sent back unchanged, with and without its defaults
     */
    private record Views(WriteDiff asArrived, WriteDiff defaulted, List<Write> resends) {}

    private Views viewsOfChange(Write write, ClusterDocument defaulted) {
        Defaulted storedDefaults = defaulted(Write.update(write.form(), write.stored(), write.stored()));
        ClusterDocument stored = storedDefaults.document();
        Write resend = write.with(stored, stored);
        return new Views(
                new WriteDiff(write.with(write.object(), stored)),
                new WriteDiff(write.with(defaulted, stored)),
                storedDefaults.edits().isEmpty()
                        ? List.of(resend)
                        : List.of(resend, write.with(write.stored(), stored)));
    }
}

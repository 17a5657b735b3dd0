package io.etcdadmission.policy;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Decides on writes. Immutable and thread-safe. */
public final class Policy {
    private static final int MAX_LISTED = 25;

    private final List<Rule> rules;
    private final List<Rule> typeRules;
    private final List<Rule> manifestRules;
    private final List<Rule> validationRules;
    private final Settings settings;
    private final Clock clock;

    public Policy(List<Rule> rules, Settings settings) {
        this(rules, settings, Clock.systemUTC());
    }

    /** The clock tells which exceptions have expired. */
    public Policy(List<Rule> rules, Settings settings, Clock clock) {
        this.clock = clock;
        this.rules = List.copyOf(rules);
        this.typeRules = withScope(rules, scope -> scope == Scope.TYPES);
        this.manifestRules = withScope(rules, Scope::isForManifests);
        this.validationRules = withScope(rules, scope -> !scope.isForManifests());
        this.settings = settings;
    }

    private static List<Rule> withScope(List<Rule> rules, Predicate<Scope> wanted) {
        return rules.stream().filter(rule -> wanted.test(rule.scope())).toList();
    }

    public List<Rule> rules() {
        return rules;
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
        return exceptions.equals(settings.exceptions())
                ? this
                : new Policy(rules, settings.withExceptions(exceptions), clock);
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
        Defaults.Applied defaulted = defaulted(write);
        Verdict verdict = new Verdict(judge(write, () -> defaulted, typeRules, Waiver.NONE, MAX_LISTED), List.of());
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
        if (write.operation() == Write.Operation.UPDATE && write.form().equals(KstoneForm.FORM)) {
            write.object().reuseFrom(write.stored());
        }
        Waiver waiver = Waiver.of(write, rules, settings.waiverGroups());
        List<Finding> findings = judge(write, () -> defaulted(write), validationRules, waiver, limit);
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
            defaulted.reuseFrom(write.object());
        }
        Verdict hooks = mutation.verdict().allowed()
                ? validate(write.with(defaulted, write.changesStoredObject() ? write.stored() : defaulted))
                : mutation.verdict();
        List<Finding> ofManifest = judge(write, mutation::defaulted, manifestRules, Waiver.NONE, MAX_LISTED);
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
        Defaults.Applied defaulted = defaulted(write);
        ClusterDocument object = defaulted.document();
        List<Finding> findings = new ArrayList<>(judge(write, () -> defaulted, manifestRules, Waiver.NONE, limit));
        Write arriving = write.with(object, write.changesStoredObject() ? write.stored() : object);
        findings.addAll(judge(arriving, () -> defaulted, validationRules, Waiver.NONE, limit));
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
        return rules.stream()
                .filter(rule -> rule.id().equals(finding.rule()))
                .findFirst()
                .orElseThrow();
    }

    /** Whether a finding denies, or is about a state that would be denied but for a doubt or a softer policy. */
    public boolean isSerious(Finding finding) {
        Rule rule = ruleOf(finding);
        return finding.action() == Action.DENY || (!rule.severity().isAdvice() && rule.scope() != Scope.CHANGE);
    }

    public Optional<Rule> ruleOnAbsenceOf(Reference reference, ClusterDocument stored, Form form) {
        Write audit = Write.audit(stored, Set.of(reference)).in(form);
        Settings local = settings.in(stored.namespace());
        return rules.stream()
                .filter(rule -> rule.scope() == Scope.REFERENCES && local.actionFor(rule) != Action.IGNORE)
                .filter(rule -> rule.covers(form) && rule.objectsTo(audit, field -> true))
                .findFirst();
    }

    private Defaults.Applied defaulted(Write write) {
        // Only kstone's operator relied on a webhook for its defaults.
        if (!write.form().equals(KstoneForm.FORM)) {
            return unedited(write);
        }
        return switch (write.operation()) {
            case CREATE -> settings.defaults().onCreate(write.object());
            case UPDATE -> settings.defaults().onUpdate(write.object(), write.stored());
            case SCALE, DELETE, AUDIT -> unedited(write);
        };
    }

    private static Defaults.Applied unedited(Write write) {
        return new Defaults.Applied(write.object(), List.of(), List.of());
    }

    private List<Finding> judge(
            Write write, Supplier<Defaults.Applied> defaulted, List<Rule> candidates, Waiver waiver, int limit) {
        Views views = write.changesStoredObject()
                ? viewsOfChange(write, defaulted.get().document())
                : new Views(write, write, List.of());
        Settings local = settings.in(write.object().namespace());
        String doubt = write.form().whyNeverDenied(write.object());
        List<ExceptionEntry> exceptions = new ArrayList<>(settings.exceptions());
        exceptions.removeIf(exception -> !exception.isFor(write.object()));
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : candidates) {
            Action action = local.actionFor(rule);
            if (action != Action.IGNORE && rule.scope().covers(write.operation()) && rule.covers(write.form())) {
                Write view = rule.scope() == Scope.CHANGE ? views.defaulted() : views.asArrived();
                Exemption exemption = Exemption.find(rule, waiver, exceptions, clock);
                // An exception turns a denial into a warning, and silences a warning.
                if (action == Action.DENY || exemption.standing() != Standing.EXCEPTED) {
                    new RuleRun(rule, local, exemption, views.resends(), limit).judge(view, doubt, findings);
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
    private record Views(Write asArrived, Write defaulted, List<Write> resends) {}

    private Views viewsOfChange(Write write, ClusterDocument defaulted) {
        Defaults.Applied storedDefaults =
                defaulted(Write.update(write.stored(), write.stored()).in(write.form()));
        ClusterDocument stored = storedDefaults.document();
        Write resend = write.with(stored, stored);
        return new Views(
                write.with(write.object(), stored),
                write.with(defaulted, stored),
                storedDefaults.edits().isEmpty()
                        ? List.of(resend)
                        : List.of(resend, write.with(write.stored(), stored)));
    }
}

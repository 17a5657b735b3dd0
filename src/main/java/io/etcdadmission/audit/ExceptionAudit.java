package io.etcdadmission.audit;

import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.ExceptionEntry;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Write;
import io.etcdadmission.report.Remark;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the policy's exceptions that should be removed, and the waivers that were left on objects. */
final class ExceptionAudit {

    private final Policy policy;
    private final Policy withoutExceptions;
    private final Set<ExceptionEntry> withObject = new HashSet<>();
    private final Set<ExceptionEntry> needed = new HashSet<>();

    ExceptionAudit(Policy policy) {
        this.policy = policy;
        withoutExceptions = policy.with(policy.settings().withExceptions(List.of()));
    }

    /** Takes note of an audited object, and returns what is to be said about its waiver. */
    Optional<Remark> see(Write audit) {
        for (ExceptionEntry exception : policy.settings().exceptions()) {
            if (exception.isFor(audit.object())) {
                withObject.add(exception);
                if (mayBeNeeded(exception, audit)) {
                    needed.add(exception);
                }
            }
        }
        return Optional.of(audit.object().text(Fields.WAIVE))
                .filter(waived -> !waived.isBlank())
                .map(
                        waived -> Remark.note(
                                "",
                                Fields.WAIVE,
                                "a waiver of " + UserText.quoted(waived)
                                        + " is left on the object, and would apply to an administrator's next change too; remove the annotation"));
    }

    /** An audit cannot tell whether a rule on changes, deletes or health is still to be broken. */
    private boolean mayBeNeeded(ExceptionEntry exception, Write audit) {
        return policy.rules().stream()
                        .anyMatch(rule -> exception.rules().contains(rule.id())
                                && (rule.scope() == Scope.MANIFEST
                                        || rule.scope() == Scope.HEALTH
                                        || !rule.scope().covers(Write.Operation.AUDIT)
                                        || readsOldObject(rule)))
                || withoutExceptions.validate(audit).findings().stream()
                        .map(Finding::rule)
                        .anyMatch(exception.rules()::contains);
    }

    private boolean readsOldObject(Rule rule) {
        return policy.settings()
                .customRule(rule.id())
                .filter(custom -> custom.text().checks().contains("oldObject"))
                .isPresent();
    }

    /**
     * Returns a warning for each exception that does nothing.
     *
     * @param isWhollyAudited tells the namespaces of which every object has been seen
     */
    List<Remark> warnings(Predicate<String> isWhollyAudited) {
        List<Remark> warnings = new ArrayList<>();
        for (ExceptionEntry exception : policy.settings().exceptions()) {
            if (withObject.contains(exception)
                    || (exception.files().isEmpty() && isWhollyAudited.test(exception.namespace()))) {
                problemOf(exception)
                        .ifPresent(problem -> warnings.add(Remark.onTheRun(
                                Remark.Level.WARN,
                                null,
                                "the exception for " + exception.namespace() + "/" + exception.name() + " on line "
                                        + exception.line() + " of the policy file " + problem)));
            }
        }
        return warnings;
    }

    private Optional<String> problemOf(ExceptionEntry exception) {
        if (policy.expiredExceptions().contains(exception)) {
            return Optional.of(
                    "expired after " + exception.until().orElseThrow() + "; remove it, or give it a later date");
        }
        if (!withObject.contains(exception)) {
            return Optional.of("matches nothing, as there is no such object; correct the name, or remove it");
        }
        return needed.contains(exception)
                ? Optional.empty()
                : Optional.of("matches nothing, as the object breaks none of its rules; remove it");
    }
}

package io.etcdadmission.forms.kstone;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.ReleaseRules;
import io.etcdadmission.policy.rules.etcd.WhatIf;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a rule from telling the owner of a stored cluster to make a change that another rule would deny. */
final class StoredAdvice {
    private final Rule rule;
    private final Write write;
    // Worked out once, as a rule may find thousands of faults.
    private @Nullable Boolean holdsDataInPods;
    private @Nullable List<FieldPath> changed;

    private StoredAdvice(Rule rule, Write write) {
        this.rule = rule;
        this.write = write;
    }

    static Rule addedTo(Rule rule) {
        if (!rule.scope().covers(Write.Operation.AUDIT) || rule.scope() == Scope.REFERENCES) {
            return rule;
        }
        Check check = rule.check();
        return rule.withCheck(check.wrappedBy((write, report) ->
                check.findFaults(write, isOfStored(write) ? new StoredAdvice(rule, write).reporting(report) : report)));
    }

    /** The advice to set a field, with the settings that have to change along with it. */
    static String toSet(String advice, ClusterDocument object, FieldPath field, Object value) {
        return KstoneCluster.of(object).command().invocation().isCustomised()
                ? WhatIf.advise(advice, KstoneForm.FORM.plan(object), KstoneForm.FORM.plan(object.with(field, value)))
                : advice;
    }

    static boolean isOfStored(Write write) {
        return write.operation() == Write.Operation.UPDATE || write.operation() == Write.Operation.AUDIT;
    }

    private Consumer<Fault> reporting(Consumer<Fault> report) {
        return fault -> report.accept(fault.withFix(fix -> advice(fault.field(), fix)));
    }

    private String advice(FieldPath field, String fix) {
        return whyFixed(field)
                .map(reason -> DurabilityRules.inNewCluster(reason, fix))
                .orElse(fix);
    }

    /** Why the field can no longer be changed. Empty if it can, as for a value that this write introduces. */
    private Optional<String> whyFixed(FieldPath field) {
        boolean isUnchanged =
                write.object().written(field).equals(write.stored().written(field));
        if (field.equals(Fields.NAME)) {
            return Optional.of("a name cannot be changed");
        }
        if (field.isWithin(KstoneFields.CLAIM)) {
            // The rules that only warn about a claim have their own advice. A value that cannot be decoded may still be
            // corrected.
            return Optional.of("the claim cannot be changed")
                    .filter(reason -> rule.severity() == Severity.HARMFUL
                            && (isUnchanged
                                    || ClaimChange.between(write.stored(), write.object())
                                            .isEmpty()));
        }
        if (rule.id().equals(ReleaseRules.VERSION_ADVISORY.id()) && holdsDataInPods()) {
            return Optional.of("without a claim, the members would lose their data with their image");
        }
        if (isCopiedToPods(field) && holdsDataInPods() && changed().stream().noneMatch(field::isWithin)) {
            return Optional.of("changing this would recreate the pods, which hold the only copy of the data");
        }
        return Optional.of("the folder cannot change once members use it")
                .filter(reason -> isUnchanged
                        && !rule.id().equals(FlagRules.FLAG_SYNTAX.id())
                        && !isMoving()
                        && DataDirRules.pinsData(write.planned(), field));
    }

    private boolean isCopiedToPods(FieldPath field) {
        return PodChange.reachesRunningPods(field)
                || field.equals(KstoneFields.CLUSTER_DOMAIN)
                || field.equals(KstoneFields.CLIENT_PORT)
                || (rule.scope() == Scope.TYPES && field.isWithin(KstoneFields.TLS));
    }

    /** Whether this is flag-data-dir on a write that changes the pods. Its advice is then to keep the stored folder. */
    private boolean isMoving() {
        return rule.id().equals(DataDirRules.FLAG_DATA_DIR.id()) && !changed().isEmpty();
    }

    private List<FieldPath> changed() {
        if (changed == null) {
            changed = PodChange.between(write.stored(), write.object());
        }
        return changed;
    }

    private boolean holdsDataInPods() {
        if (holdsDataInPods == null) {
            holdsDataInPods = RestartRules.isEphemeral(write.stored())
                    && !PodFailures.ofStored(write).isEtcdCertainlyDown();
        }
        return holdsDataInPods;
    }
}

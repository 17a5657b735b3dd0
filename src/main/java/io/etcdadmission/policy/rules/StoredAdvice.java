package io.etcdadmission.policy.rules;

import io.etcdadmission.cluster.ClaimChange;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.PodChange;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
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
        return new Rule(
                rule.id(),
                rule.severity(),
                rule.scope(),
                rule.summary(),
                (write, report) -> rule.check()
                        .findFaults(
                                write, isOfStored(write) ? new StoredAdvice(rule, write).reporting(report) : report));
    }

    static boolean isOfStored(Write write) {
        return write.operation() == Write.Operation.UPDATE || write.operation() == Write.Operation.AUDIT;
    }

    /** Advice for what is fixed at creation. */
    static String inNewCluster(String reason, String fix) {
        return reason + ", so restore a snapshot into a new cluster, and in its spec " + fix;
    }

    private Consumer<Fault> reporting(Consumer<Fault> report) {
        return fault -> report.accept(new Fault(fault.field(), fault.problem(), () -> advice(fault), fault.inputs()));
    }

    private String advice(Fault fault) {
        String fix = fault.fix().get();
        return whyFixed(fault.field()).map(reason -> inNewCluster(reason, fix)).orElse(fix);
    }

    /** Empty also for what this very write brings in, which can still be corrected. */
    private Optional<String> whyFixed(FieldPath field) {
        boolean isUnchanged =
                write.object().written(field).equals(write.stored().written(field));
        if (field.equals(Fields.NAME)) {
            return Optional.of("a name cannot be changed");
        }
        if (field.isWithin(Fields.CLAIM)) {
            // The rules that only warn about a claim have advice of their own, and what cannot be decoded may be
            // rewritten.
            return Optional.of("the claim cannot be changed")
                    .filter(reason -> rule.severity() == Severity.HARMFUL
                            && (isUnchanged
                                    || ClaimChange.between(write.stored(), write.object())
                                            .isEmpty()));
        }
        if (rule.equals(VersionRules.VERSION_ADVISORY) && holdsDataInPods()) {
            return Optional.of("without a claim, the members would lose their data with their image");
        }
        if (isCopiedToPods(field) && holdsDataInPods() && changed().stream().noneMatch(field::isWithin)) {
            return Optional.of("changing this would recreate the pods, which hold the only copy of the data");
        }
        return Optional.of("the folder cannot change once members use it")
                .filter(reason -> isUnchanged
                        && !rule.equals(FlagRules.FLAG_SYNTAX)
                        && !isMoving()
                        && DataDirRules.pinsData(write, field));
    }

    private boolean isCopiedToPods(FieldPath field) {
        return PodChange.reachesRunningPods(field)
                || field.equals(Fields.CLUSTER_DOMAIN)
                || field.equals(Fields.CLIENT_PORT)
                || (rule.scope() == Scope.TYPES && field.isWithin(Fields.TLS));
    }

    /** Then the advice is to keep the stored folder. */
    private boolean isMoving() {
        return rule.equals(DataDirRules.FLAG_DATA_DIR) && !changed().isEmpty();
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
                    && !Stoppage.ofStored(write).isEtcdCertainlyDown();
        }
        return holdsDataInPods;
    }
}

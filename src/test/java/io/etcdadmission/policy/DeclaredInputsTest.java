package io.etcdadmission.policy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each check with everything hidden that it has not declared, and expects the same faults. */
class DeclaredInputsTest {
    private static final Settings SETTINGS =
            Fixtures.settings(Profile.STANDARD, List.of(new Glob("mirror.example/*")), List.of());
    private static final Map<Form, List<Rule>> RULES =
            Forms.ALL.stream().collect(toMap(form -> form, form -> Forms.CATALOG.builtInRulesOf(form, SETTINGS)));
    private static final List<FieldPath> OPEN_TO_ALL =
            List.of(Fields.NAME, Fields.NAMESPACE, Fields.ETCD_VERSION, FieldPath.ROOT.field("sops"));

    static List<String> ids() {
        return Fixtures.POLICY.rules().stream().map(Rule::id).toList();
    }

    @ParameterizedTest
    @MethodSource("ids")
    void aRuleReadsOnlyWhatItDeclares(String id) {
        assertThat(undeclaredReads(id, check -> check)).isEmpty();
    }

    /** The three exceptions need only the name or the stored object, which are open to every check. */
    @ParameterizedTest
    @MethodSource("ids")
    void aRuleThatDeclaresNothingIsCaught(String id) {
        boolean readsNothing =
                List.of("cluster-removed", "delete-protected", "name-long").contains(id);
        assertThat(undeclaredReads(id, check -> new Check(List.of(), List.of(), false, check.finder()))
                        .findAny()
                        .isEmpty())
                .isEqualTo(readsNothing);
    }

    @Test
    void oneMissingInputIsCaught() {
        assertThat(undeclaredReads(
                                "flag-risky",
                                check -> new Check(
                                        List.of(PlanPart.SETTINGS, PlanPart.VOLUME, PlanPart.LIMITS),
                                        List.of(),
                                        false,
                                        check.finder()))
                        .findAny())
                .isPresent();
        assertThat(undeclaredReads("learner-index", check -> Check.onFields(check.finder(), KstoneFields.LEARNERS))
                        .findAny())
                .isPresent();
        assertThat(undeclaredReads(
                                "secret-missing", check -> new Check(List.of(), check.fields(), false, check.finder()))
                        .findAny())
                .isPresent();
    }

    /** That is why such a rule can be skipped even where it denies. */
    @Test
    void aRuleOnAChangeIsSilentWhenNothingChanges() {
        Set<String> tried = new HashSet<>();
        for (Write sample : SampleWrites.ALL) {
            Write resend = Write.update(sample.form(), sample.object(), sample.object());
            for (Rule rule : RULES.get(sample.form())) {
                if (rule.scope() == Scope.CHANGE) {
                    tried.add(rule.id());
                    assertThat(faultsOf(rule.check(), resend)).as(rule.id()).isEmpty();
                }
            }
        }
        assertThat(tried).contains("version-skip", "storage-immutable", "scale-deletes-claims");
    }

    private static Stream<String> undeclaredReads(String id, UnaryOperator<Check> declared) {
        return SampleWrites.ALL.stream()
                .flatMap(sample -> RULES.get(sample.form()).stream()
                        .filter(rule -> rule.id().equals(id) && rule.scope().covers(sample.operation()))
                        // An ill-typed object is never spared a rule.
                        .filter(rule -> rule.isMandatory() || sample.object().isReadLike(sample.object()))
                        .flatMap(rule -> difference(declared.apply(rule.check()), sample).stream()));
    }

    private static Optional<String> difference(Check check, Write write) {
        List<String> expected = faultsOf(check, write);
        try {
            List<String> found = faultsOf(check, withOnlyInputsOf(check, write));
            return found.equals(expected) ? Optional.empty() : Optional.of(found + " in place of " + expected);
        } catch (NullPointerException e) {
            return Optional.of(e.getMessage() + " at " + e.getStackTrace()[0]);
        }
    }

    private static List<String> faultsOf(Check check, Write write) {
        List<String> faults = new ArrayList<>();
        check.findFaults(write, fault -> faults.add(fault.field() + " " + Fingerprint.of(fault) + " " + fault.doubt()));
        return faults;
    }

    /** Undeclared fields are left out. An undeclared part of the plan, or the context, is null. */
    private static Write withOnlyInputsOf(Check check, Write write) {
        ClusterDocument whole = write.object();
        Context context = check.readsContext() ? write.context() : null;
        // A check that reads the whole spec may make any part of the plan from it.
        if (!check.parts().isEmpty() && Collections.disjoint(check.fields(), List.of(FieldPath.ROOT, Fields.SPEC))) {
            ClusterDocument object = whole.with((ObjectNode) whole.written(FieldPath.ROOT));
            return new Write(
                    write.operation(),
                    new PartialPlans(write.form(), object, check.parts()),
                    object,
                    write.stored(),
                    context);
        }
        ClusterDocument object = whole;
        if (!check.fields().contains(FieldPath.ROOT)) {
            object = whole.with(Fixtures.MAPPER.createObjectNode());
            for (FieldPath field :
                    Stream.concat(OPEN_TO_ALL.stream(), check.fields().stream()).toList()) {
                object = whole.written(field).isMissingNode() ? object : object.with(field, whole.written(field));
            }
        }
        return new Write(write.operation(), write.form(), object, write.stored(), context);
    }

    private static final class PartialPlans extends Form {
        private final Form real;
        private final ClusterDocument partial;
        private final List<PlanPart> parts;

        PartialPlans(Form real, ClusterDocument partial, List<PlanPart> parts) {
            super(real.name(), real.kind(), JsonNode.class);
            this.real = real;
            this.partial = partial;
            this.parts = parts;
        }

        @Override
        public boolean isShared() {
            return real.isShared();
        }

        @Override
        public Plan plan(ClusterDocument document) {
            return real.plan(document);
        }

        @Override
        public Map<String, Plan> plans(ClusterDocument document) {
            Map<String, Plan> plans = new LinkedHashMap<>(real.plans(document));
            plans.replaceAll((name, plan) -> document.equals(partial) ? declaredOf(plan) : plan);
            return plans;
        }

        private Plan declaredOf(Plan plan) {
            boolean hasSettings = parts.contains(PlanPart.SETTINGS);
            Rollout ofImage = hasSettings ? new Rollout(plan.rollout().image(), null, null) : null;
            return new Plan(
                    parts.contains(PlanPart.MEMBERS) ? plan.members() : null,
                    hasSettings || parts.contains(PlanPart.IMAGE) ? plan.image() : null,
                    hasSettings ? plan.invocation() : null,
                    parts.contains(PlanPart.VOLUME) ? plan.volume() : null,
                    parts.contains(PlanPart.LIMITS) ? plan.limits() : null,
                    parts.contains(PlanPart.SPREAD) ? plan.spread() : null,
                    parts.contains(PlanPart.FILES) ? plan.files() : null,
                    parts.contains(PlanPart.ROLLOUT) ? plan.rollout() : ofImage,
                    parts.contains(PlanPart.PROBES) ? plan.probes() : null,
                    null);
        }
    }
}

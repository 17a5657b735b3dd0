package io.etcdadmission.policy.kubernetes;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.NodeAffinity;
import io.fabric8.kubernetes.api.model.NodeSelectorRequirement;
import io.fabric8.kubernetes.api.model.NodeSelectorTerm;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.WeightedPodAffinityTerm;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A Pod's affinity for nodes and for other pods. */
record Affinities(Consumer<Fault> report) {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
    private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
    private static final List<String> COMPARISONS = List.of("Gt", "Lt");
    private static final List<String> NODE_OPERATORS = List.of("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt");

    void check(FieldPath field, Affinity affinity) {
        if (affinity.getNodeAffinity() != null) {
            checkNodes(field.field("nodeAffinity"), affinity.getNodeAffinity());
        }
        if (affinity.getPodAffinity() != null) {
            checkPods(
                    field.field("podAffinity"),
                    affinity.getPodAffinity().getRequiredDuringSchedulingIgnoredDuringExecution(),
                    affinity.getPodAffinity().getPreferredDuringSchedulingIgnoredDuringExecution());
        }
        if (affinity.getPodAntiAffinity() != null) {
            checkPods(
                    field.field("podAntiAffinity"),
                    affinity.getPodAntiAffinity().getRequiredDuringSchedulingIgnoredDuringExecution(),
                    affinity.getPodAntiAffinity().getPreferredDuringSchedulingIgnoredDuringExecution());
        }
    }

    private void checkNodes(FieldPath field, NodeAffinity affinity) {
        if (affinity.getRequiredDuringSchedulingIgnoredDuringExecution() != null) {
            FieldPath list = field.field(REQUIRED).field("nodeSelectorTerms");
            List<NodeSelectorTerm> terms =
                    affinity.getRequiredDuringSchedulingIgnoredDuringExecution().getNodeSelectorTerms();
            if (terms.isEmpty()) {
                report.accept(new Fault(list, "has no term", "add one, or remove " + REQUIRED));
            }
            Checks.forEach(list, terms, (at, term) -> checkNodeTerm(at, term, true));
        }
        Checks.forEach(
                field.field(PREFERRED), affinity.getPreferredDuringSchedulingIgnoredDuringExecution(), (at, term) -> {
                    checkWeight(at, term.getWeight());
                    if (term.getPreference() != null) {
                        checkNodeTerm(at.field("preference"), term.getPreference(), false);
                    }
                });
    }

    private void checkNodeTerm(FieldPath field, NodeSelectorTerm term, boolean isRequired) {
        Checks.forEach(field.field("matchExpressions"), term.getMatchExpressions(), (at, expression) -> {
            Syntax.QUALIFIED_NAME.require(at.field("key"), expression.getKey(), report);
            if (COMPARISONS.contains(Checks.text(expression.getOperator()))) {
                requireOneValue(at, expression);
            } else if (Checks.requireOneOf(at.field("operator"), expression.getOperator(), NODE_OPERATORS, report)) {
                Labels.checkValueCount(at, expression.getOperator(), expression.getValues(), report);
            }
            if (isRequired) {
                Labels.checkValues(at, expression.getValues(), report);
            }
        });
        Checks.forEach(field.field("matchFields"), term.getMatchFields(), (at, expression) -> {
            Checks.requireOneOf(at.field("key"), expression.getKey(), List.of("metadata.name"), report);
            if (Checks.requireOneOf(at.field("operator"), expression.getOperator(), List.of("In", "NotIn"), report)) {
                requireOneValue(at, expression);
            }
            Checks.forEach(
                    at.field("values"),
                    expression.getValues(),
                    (value, node) -> Syntax.DNS_SUBDOMAIN.require(value, node, report));
        });
    }

    private void requireOneValue(FieldPath field, NodeSelectorRequirement expression) {
        if (expression.getValues().size() != 1) {
            report.accept(new Fault(
                    field.field("values"),
                    "has " + expression.getValues().size() + " values, but " + expression.getOperator()
                            + " takes one here",
                    "give exactly one",
                    List.of(expression.getOperator(), expression.getValues())));
        }
    }

    private void checkPods(FieldPath field, List<PodAffinityTerm> required, List<WeightedPodAffinityTerm> preferred) {
        Checks.forEach(field.field(REQUIRED), required, this::checkPodTerm);
        Checks.forEach(field.field(PREFERRED), preferred, (at, term) -> {
            checkWeight(at, term.getWeight());
            checkPodTerm(
                    at.field("podAffinityTerm"), requireNonNullElse(term.getPodAffinityTerm(), new PodAffinityTerm()));
        });
    }

    private void checkPodTerm(FieldPath field, PodAffinityTerm term) {
        Labels.checkSelector(field.field("labelSelector"), term.getLabelSelector(), report);
        Labels.checkSelector(field.field("namespaceSelector"), term.getNamespaceSelector(), report);
        Checks.forEach(
                field.field("namespaces"),
                term.getNamespaces(),
                (at, name) -> Syntax.DNS_LABEL.require(at, name, report));
        if (Checks.text(term.getTopologyKey()).isEmpty()) {
            report.accept(Scheduling.missingTopologyKey(field));
        } else {
            Syntax.QUALIFIED_NAME.require(field.field("topologyKey"), term.getTopologyKey(), report);
        }
    }

    private void checkWeight(FieldPath term, @Nullable Integer written) {
        int weight = requireNonNullElse(written, 0);
        if (weight < 1 || weight > 100) {
            String problem = written == null ? "is required" : weight + " is out of range";
            report.accept(new Fault(term.field("weight"), problem, "use 1 to 100", List.of(weight)));
        }
    }
}

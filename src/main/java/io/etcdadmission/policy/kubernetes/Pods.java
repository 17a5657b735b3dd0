package io.etcdadmission.policy.kubernetes;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks the parts of a Pod that an operator copies from its object, except the resources. */
public final class Pods {
    private Pods() {}

    /**
     * Checks a Pod's labels and annotations. The {@code overwritten} labels are skipped, as an operator replaces them
     * with its own.
     */
    public static void checkMetadata(
            FieldPath parent,
            Map<String, String> labels,
            List<String> overwritten,
            Map<String, String> annotations,
            Consumer<Fault> report) {
        labels.forEach((key, value) -> {
            if (!overwritten.contains(key)) {
                Labels.check(parent.field("labels"), key, value, report);
            }
        });
        Annotations.checkOnPod(parent.field("annotations"), annotations, report);
    }

    public static void checkVariables(FieldPath list, List<EnvVar> env, Consumer<Fault> report) {
        Checks.forEach(list, env, (field, variable) -> Env.check(field, variable, report));
    }

    public static void checkPlacement(
            FieldPath parent,
            Map<String, String> nodeSelector,
            List<Toleration> tolerations,
            @Nullable Affinity affinity,
            Consumer<Fault> report) {
        nodeSelector.forEach((key, value) -> Labels.check(parent.field("nodeSelector"), key, value, report));
        Checks.forEach(
                parent.field("tolerations"),
                tolerations,
                (field, toleration) -> Scheduling.checkToleration(field, toleration, report));
        if (affinity != null) {
            new Affinities(report).check(parent.field("affinity"), affinity);
        }
    }
}

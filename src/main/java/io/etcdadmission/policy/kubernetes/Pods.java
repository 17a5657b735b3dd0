package io.etcdadmission.policy.kubernetes;

import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Template;
import io.etcdadmission.policy.Fault;
import java.util.function.Consumer;

/** All that a Pod takes from the template, but for its resources. */
public final class Pods {
    private Pods() {}

    public static void check(Template template, Consumer<Fault> report) {
        Labels.checkOnPod(template.labels(), report);
        Annotations.checkOnPod(template.annotations(), report);
        Checks.forEach(Fields.ENV, template.env(), (field, variable) -> Env.check(field, variable, report));
        Checks.forEach(
                Fields.TOLERATIONS,
                template.tolerations(),
                (field, toleration) -> Scheduling.checkToleration(field, toleration, report));
        Scheduling.checkSpread(template.topologySpreadConstraints(), report);
        if (template.affinity() != null) {
            new Affinities(report).check(template.affinity());
        }
    }
}

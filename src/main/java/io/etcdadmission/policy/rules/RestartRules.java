package io.etcdadmission.policy.rules;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.PodChange;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

final class RestartRules {
    static final Rule EPHEMERAL_RESTART = new Rule(
            "ephemeral-restart",
            Severity.HARMFUL,
            Scope.CHANGE,
            "New flags, env, resources or scheduling for a cluster without a claim, whose recreated members would lose"
                    + " their data. It is silent when the stored spec could not start etcd.",
            RestartRules::ephemeralRestart);

    private static final List<Rule> STOP_A_POD = List.of(
            TypeRules.FIELD_TYPE,
            NameRules.NAME_FORMAT,
            NameRules.CLUSTER_DOMAIN_FORMAT,
            ServiceRules.CLIENT_PORT_RANGE,
            ServiceRules.LOAD_BALANCER_PROVIDER,
            VersionRules.VERSION_UNSUPPORTED,
            ImageRules.REPOSITORY_FORMAT,
            ImageRules.INIT_IMAGE_EMPTY,
            SecretRules.SECRET_NAME,
            PodRules.POD_TEMPLATE_INVALID,
            PodRules.RESOURCES_INVALID,
            FlagRules.FLAG_SYNTAX,
            FlagRules.FLAG_UNKNOWN,
            FlagRules.FLAG_VALUE,
            FlagRules.FLAG_TIMING,
            FlagRules.FLAG_ENV_CONFLICT,
            OverrideRules.FLAG_RESERVED,
            OverrideRules.FLAG_LISTENER);

    private RestartRules() {}

    private static void ephemeralRestart(Write write, Consumer<Fault> report) {
        if (write.stored().spec().hasClaim() || !write.stored().isReadable(Fields.CLAIM)) {
            return;
        }
        List<FieldPath> changed = PodChange.between(write.stored(), write.object());
        if (changed.isEmpty() || couldNotStart(write.with(write.stored(), write.stored()))) {
            return;
        }
        changed.forEach(field -> report.accept(new Fault(
                field,
                "this change recreates the pods, and without a claim each member loses its data",
                "keep the stored value, or create a cluster with a claim and move the data there")));
    }

    private static boolean couldNotStart(Write stored) {
        boolean hasRun = stored.hasRun();
        // Once members run, a fault stops them only if the operator decodes it and hands it on to their pods.
        Predicate<FieldPath> stops =
                hasRun ? PodChange::reachesRunningPods : field -> !field.isWithin(Fields.CREDENTIAL_SECRET);
        return STOP_A_POD.stream()
                .filter(rule -> !(hasRun && rule.scope() == Scope.TYPES))
                .anyMatch(rule -> rule.objectsTo(stored, stops));
    }
}

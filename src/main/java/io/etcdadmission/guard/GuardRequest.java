package io.etcdadmission.guard;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.policy.Context;
import java.util.Set;

/** A request about an object that is not an etcd itself. An object that the request lacks is empty. */
public record GuardRequest(
        Target target,
        String namespace,
        String name,
        JsonNode object,
        JsonNode stored,
        Context.Requester requester,
        boolean isDryRun) {
    public enum Target {
        EVICTION("Pod", "evicted now"),
        POD("Pod", "deleted now"),
        CLAIM("PersistentVolumeClaim", "deleted now"),
        SCALE("StatefulSet", "scaled in this way"),
        SERVICE("Service", "deleted"),
        NAMESPACE("Namespace", "deleted"),
        CONFIG_MAP("ConfigMap", "changed");

        private final String kind;
        private final String action;

        Target(String kind, String action) {
            this.kind = kind;
            this.action = action;
        }
    }

    private static final String CONTROLLERS = "system:serviceaccount:kube-system:";
    private static final Set<String> CLEANERS = Set.of(
            CONTROLLERS + "generic-garbage-collector",
            CONTROLLERS + "pod-garbage-collector",
            CONTROLLERS + "node-controller",
            CONTROLLERS + "namespace-controller");

    /** The start of a refusal. */
    public String headline() {
        return target.kind + " " + quoted(name) + " may not be " + target.action + ":";
    }

    boolean isCleanUp() {
        return target != Target.EVICTION
                && target != Target.SCALE
                && (CLEANERS.contains(requester.name()) || requester.name().startsWith("system:node:"));
    }

    /** Without accounts of their own, all controllers have the second name. The others are spared for what they delete. */
    boolean isRollout() {
        return target == Target.POD
                && (requester.name().equals(CONTROLLERS + "statefulset-controller")
                        || requester.name().equals("system:kube-controller-manager"));
    }
}

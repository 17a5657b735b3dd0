package io.etcdadmission.policy.rules;

import io.etcdadmission.policy.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The forms that a shared rule leaves out, because their documents do not say what it looks at. */
final class Exemptions {
    private static final String KSTONE = "kstone";
    private static final String OPERATOR = "etcd-operator";
    private static final String WORKLOAD = "workload";
    private static final String KUBEADM = "kubeadm";
    private static final String CONFIG_FILE = "config-file";
    private static final String DISTRIBUTION = "distribution";

    private static final Map<String, List<String>> BY_RULE = new HashMap<>();

    static {
        exempt(List.of(KSTONE, OPERATOR), "flag-bootstrap", "settings-unread");
        exempt(List.of(KSTONE, OPERATOR, KUBEADM), "setting-ignored");
        exempt(
                List.of(WORKLOAD, KUBEADM, CONFIG_FILE, DISTRIBUTION),
                "field-unknown",
                "repository-format",
                "flag-reserved");
        exempt(
                List.of(KUBEADM, CONFIG_FILE, DISTRIBUTION),
                "storage-missing",
                "storage-small",
                "storage-class-missing",
                "ephemeral-restart",
                "memory-small",
                "memory-unlimited",
                "members-colocated",
                "resources-unusable");
        exempt(
                List.of(CONFIG_FILE, DISTRIBUTION),
                "field-type",
                "delete-protected",
                "cluster-removed",
                "protected-label",
                "fault-tolerance",
                "flag-force-new-cluster",
                "flag-file");
        exempt(
                List.of(CONFIG_FILE),
                "version-advisory",
                "version-outdated",
                "version-downgrade",
                "version-skip",
                "upgrade-prerequisite",
                "repository-allowed",
                "flag-syntax",
                "flag-unknown");
        exempt(List.of(DISTRIBUTION), "flag-env-conflict", "flag-data-dir");
        // Their etcd serves kube-apiserver, which compacts it.
        exempt(List.of(KUBEADM, DISTRIBUTION), "compaction-off");
    }

    private Exemptions() {}

    private static void exempt(List<String> forms, String... rules) {
        Stream.of(rules).forEach(rule -> BY_RULE.put(rule, forms));
    }

    static Rule appliedTo(Rule rule) {
        List<String> forms = BY_RULE.get(rule.id());
        return forms == null ? rule : rule.without(forms);
    }
}

package io.etcdadmission.policy.rules;

import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;

/** Rules that mean the same in several forms, each of which adds the rule with a check of its own. */
public final class PerFormRules {
    public static final Rule NAME_FORMAT = declared(
            "name-format",
            Severity.HARMFUL,
            Scope.CREATION,
            "The cluster's name must be usable as the name of a Service. It must be a DNS-1035 label of at most"
                    + " 49 characters with kstone, or 61 with etcd-operator.");
    public static final Rule SIZE_RANGE = declared(
            "size-range",
            Severity.CORE,
            Scope.SIZE,
            "The size must be at least 1, and with kstone at most 7. A missing size counts as 0.");
    public static final Rule SCALE_DOWN =
            declared("scale-down", Severity.ADVISORY, Scope.CHANGE, "This rule warns whenever the size decreases.");
    public static final Rule VERSION_FORMAT = declared(
            "version-format",
            Severity.CORE,
            Scope.STATE,
            "The version must be one that the operator can use. kstone needs strict Semantic Versioning 2.0,"
                    + " and etcd-operator needs a valid image tag.");
    public static final Rule VERSION_UNSUPPORTED = declared(
            "version-unsupported",
            Severity.HARMFUL,
            Scope.STATE,
            "The version must be a release of etcd 3, without `+build` at its end. With kubeadm, a pinned `imageTag` must have the flags and probes that kubeadm uses.");
    public static final Rule VERSION_TAG = declared(
            "version-tag",
            Severity.ADVISORY,
            Scope.STATE,
            "The version should name one release of etcd 3. With the official registries it should start with a"
                    + " `v`.");
    public static final Rule STORAGE_IMMUTABLE = declared(
            "storage-immutable",
            Severity.CORE,
            Scope.CHANGE,
            "The cluster's storage must not change. Values are [compared by"
                    + " meaning](judging.md#how-storage-is-compared), so `1Gi` equals `1024Mi`.");
    public static final Rule STORAGE_INVALID = declared(
            "storage-invalid",
            Severity.HARMFUL,
            Scope.STATE,
            "The storage must be something that a member can write to. With kstone, the claim must be [valid in"
                    + " Kubernetes](predictions.md#kubernetes), and neither `Block` nor only `ReadOnlyMany`. With"
                    + " etcd-operator, it needs at least `1Mi`, a supported access mode, and with `ReadWriteMany` a"
                    + " `pvcName`.");
    public static final Rule STORAGE_CLASS_MISSING = declared(
            "storage-class-missing",
            Severity.ADVISORY,
            Scope.REFERENCES,
            "The StorageClass that the cluster names should exist.");
    public static final Rule POD_TEMPLATE_INVALID = declared(
            "pod-template-invalid",
            Severity.HARMFUL,
            Scope.STATE,
            "The pods' labels, annotations, variables, tolerations, spread and affinity must be [valid in a"
                    + " Pod](predictions.md#kubernetes).");

    private PerFormRules() {}

    private static Rule declared(String id, Severity severity, Scope scope, String summary) {
        Check.Finder<Write> none = (write, report) -> {
            throw new IllegalStateException("a form has added " + id + " without withCheck");
        };
        return new Rule(id, severity, scope, summary, Check.onFields(none));
    }
}

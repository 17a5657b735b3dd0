package io.etcdadmission.document;

/** The fields that the objects of several forms have. */
public final class Fields {
    static final FieldPath METADATA = FieldPath.ROOT.field("metadata");
    public static final FieldPath NAME = METADATA.field("name");
    public static final FieldPath GENERATE_NAME = METADATA.field("generateName");
    public static final FieldPath NAMESPACE = METADATA.field("namespace");
    public static final FieldPath LABELS = METADATA.field("labels");
    public static final FieldPath ANNOTATIONS = METADATA.field("annotations");

    public static final FieldPath OWNERS = METADATA.field("ownerReferences");

    public static final FieldPath PROTECTED = LABELS.key("admission.etcd.tkestack.io/protected");
    public static final FieldPath WAIVE = ANNOTATIONS.key("admission.etcd.tkestack.io/waive");

    public static final FieldPath GUARD = ANNOTATIONS.key("admission.etcd.tkestack.io/guard");
    public static final FieldPath ETCD_VERSION = ANNOTATIONS.key("admission.etcd.tkestack.io/etcd-version");

    public static final FieldPath SPEC = FieldPath.ROOT.field("spec");

    public static final FieldPath TEMPLATE = SPEC.field("template");
    public static final FieldPath STATUS = FieldPath.ROOT.field("status");

    private Fields() {}
}

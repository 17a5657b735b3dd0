package io.etcdadmission.cluster;

/** The fields of an EtcdCluster that defaults and rules name. */
public final class Fields {
    public static final FieldPath METADATA = FieldPath.ROOT.field("metadata");
    public static final FieldPath NAMESPACE = METADATA.field("namespace");

    public static final FieldPath SPEC = FieldPath.ROOT.field("spec");
    public static final FieldPath PROVIDER = SPEC.field("provider");
    public static final FieldPath SIZE = SPEC.field("size");
    public static final FieldPath VERSION = SPEC.field("version");
    public static final FieldPath REPOSITORY = SPEC.field("repository");
    public static final FieldPath LEARNERS = SPEC.field("learners");

    public static final FieldPath SECURE = SPEC.field("secure");
    public static final FieldPath TLS = SECURE.field("tls");
    public static final FieldPath EXTERNAL_CERTS = TLS.field("externalCerts");
    public static final FieldPath AUTO_TLS_CERT = TLS.field("autoTLSCert");
    public static final FieldPath CREDENTIAL_SECRET = SECURE.field("auth").field("credentialSecret");

    public static final FieldPath TEMPLATE = SPEC.field("template");
    public static final FieldPath CLAIM = TEMPLATE.field("persistentVolumeClaimSpec");

    public static final FieldPath PHASE = FieldPath.ROOT.field("status").field("phase");

    private Fields() {}
}

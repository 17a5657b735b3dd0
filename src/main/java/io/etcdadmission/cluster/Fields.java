package io.etcdadmission.cluster;

import java.util.List;
import java.util.stream.Stream;

/** The fields of an EtcdCluster that defaults and rules name. */
public final class Fields {
    public static final FieldPath METADATA = FieldPath.ROOT.field("metadata");
    public static final FieldPath NAME = METADATA.field("name");
    public static final FieldPath GENERATE_NAME = METADATA.field("generateName");
    public static final FieldPath NAMESPACE = METADATA.field("namespace");
    public static final FieldPath LABELS = METADATA.field("labels");
    public static final FieldPath ANNOTATIONS = METADATA.field("annotations");

    public static final FieldPath OWNERS = METADATA.field("ownerReferences");

    /** The key prefix of the labels and annotations that the operator reads or writes. */
    public static final String OPERATOR_PREFIX = "etcdcluster.etcd.tkestack.io/";

    public static final FieldPath CLUSTER_DOMAIN = ANNOTATIONS.key(OPERATOR_PREFIX + "cluster-domain");
    public static final FieldPath INIT_IMAGE = ANNOTATIONS.key(OPERATOR_PREFIX + "init-image");
    public static final FieldPath LOAD_BALANCER = ANNOTATIONS.key(OPERATOR_PREFIX + "loadbalancer-provider-name");
    public static final FieldPath PAUSED = LABELS.key(OPERATOR_PREFIX + "control-paused");

    public static final FieldPath PROTECTED = LABELS.key("admission.etcd.tkestack.io/protected");
    public static final FieldPath WAIVE = ANNOTATIONS.key("admission.etcd.tkestack.io/waive");

    public static final FieldPath ETCD_VERSION = ANNOTATIONS.key("admission.etcd.tkestack.io/etcd-version");

    public static final FieldPath SPEC = FieldPath.ROOT.field("spec");
    public static final FieldPath PROVIDER = SPEC.field("provider");
    public static final FieldPath SIZE = SPEC.field("size");
    public static final FieldPath VERSION = SPEC.field("version");
    public static final FieldPath REPOSITORY = SPEC.field("repository");
    public static final FieldPath CLIENT_PORT = SPEC.field("clientPort");
    public static final FieldPath LEARNERS = SPEC.field("learners");

    public static final FieldPath SECURE = SPEC.field("secure");
    public static final FieldPath TLS = SECURE.field("tls");
    public static final FieldPath EXTERNAL_CERTS = TLS.field("externalCerts");
    public static final FieldPath AUTO_TLS_CERT = TLS.field("autoTLSCert");
    public static final FieldPath CA_SECRET = AUTO_TLS_CERT.field("externalCASecret");
    public static final FieldPath SANS = AUTO_TLS_CERT.field("extraServerCertSANs");
    public static final FieldPath CREDENTIAL_SECRET = SECURE.field("auth").field("credentialSecret");
    public static final FieldPath CREDENTIAL_NAME = CREDENTIAL_SECRET.field("name");
    public static final FieldPath CREDENTIAL_NAMESPACE = CREDENTIAL_SECRET.field("namespace");
    public static final List<FieldPath> SECRET_NAMES = Stream.concat(
                    Stream.of(CertificateRole.values()).map(CertificateRole::secretField),
                    Stream.of(CA_SECRET, CREDENTIAL_NAME))
            .toList();

    public static final FieldPath TEMPLATE = SPEC.field("template");
    public static final FieldPath POD_LABELS = TEMPLATE.field("labels");
    public static final FieldPath POD_ANNOTATIONS = TEMPLATE.field("annotations");
    public static final FieldPath EXTRA_ARGS = TEMPLATE.field("extraArgs");
    public static final FieldPath ENV = TEMPLATE.field("env");
    public static final FieldPath AFFINITY = TEMPLATE.field("affinity");
    public static final FieldPath TOLERATIONS = TEMPLATE.field("tolerations");
    public static final FieldPath SPREAD = TEMPLATE.field("topologySpreadConstraints");
    public static final FieldPath RESOURCES = TEMPLATE.field("resources");
    public static final FieldPath CLAIM = TEMPLATE.field("persistentVolumeClaimSpec");
    public static final FieldPath ACCESS_MODES = CLAIM.field("accessModes");
    public static final FieldPath VOLUME_MODE = CLAIM.field("volumeMode");
    public static final FieldPath STORAGE_CLASS = CLAIM.field("storageClassName");

    public static final FieldPath PHASE = FieldPath.ROOT.field("status").field("phase");
    static final FieldPath MEMBERS = FieldPath.ROOT.field("status").field("members");

    private Fields() {}
}

package io.etcdadmission.forms.kstone;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import java.util.List;
import java.util.stream.Stream;

/** The fields of an EtcdCluster that defaults and rules name. */
public final class KstoneFields {
    /** The key prefix of the labels and annotations that the operator reads or writes. */
    static final String OPERATOR_PREFIX = "etcdcluster.etcd.tkestack.io/";

    static final FieldPath CLUSTER_DOMAIN = Fields.ANNOTATIONS.key(OPERATOR_PREFIX + "cluster-domain");
    static final FieldPath INIT_IMAGE = Fields.ANNOTATIONS.key(OPERATOR_PREFIX + "init-image");
    static final FieldPath LOAD_BALANCER = Fields.ANNOTATIONS.key(OPERATOR_PREFIX + "loadbalancer-provider-name");
    static final FieldPath PAUSED = Fields.LABELS.key(OPERATOR_PREFIX + "control-paused");

    public static final FieldPath PROVIDER = Fields.SPEC.field("provider");
    public static final FieldPath SIZE = Fields.SPEC.field("size");
    public static final FieldPath VERSION = Fields.SPEC.field("version");
    public static final FieldPath REPOSITORY = Fields.SPEC.field("repository");
    static final FieldPath CLIENT_PORT = Fields.SPEC.field("clientPort");
    public static final FieldPath LEARNERS = Fields.SPEC.field("learners");

    public static final FieldPath SECURE = Fields.SPEC.field("secure");
    public static final FieldPath TLS = SECURE.field("tls");
    static final FieldPath EXTERNAL_CERTS = TLS.field("externalCerts");
    static final FieldPath AUTO_TLS_CERT = TLS.field("autoTLSCert");
    static final FieldPath CA_SECRET = AUTO_TLS_CERT.field("externalCASecret");
    static final FieldPath SANS = AUTO_TLS_CERT.field("extraServerCertSANs");
    static final FieldPath CREDENTIAL_SECRET = SECURE.field("auth").field("credentialSecret");
    static final FieldPath CREDENTIAL_NAME = CREDENTIAL_SECRET.field("name");
    static final FieldPath CREDENTIAL_NAMESPACE = CREDENTIAL_SECRET.field("namespace");
    static final List<FieldPath> SECRET_NAMES = Stream.concat(
                    Stream.of(CertificateRole.values()).map(CertificateRole::secretField),
                    Stream.of(CA_SECRET, CREDENTIAL_NAME))
            .toList();

    static final FieldPath POD_LABELS = Fields.TEMPLATE.field("labels");
    static final FieldPath POD_ANNOTATIONS = Fields.TEMPLATE.field("annotations");
    public static final FieldPath EXTRA_ARGS = Fields.TEMPLATE.field("extraArgs");
    public static final FieldPath ENV = Fields.TEMPLATE.field("env");
    static final FieldPath AFFINITY = Fields.TEMPLATE.field("affinity");
    static final FieldPath TOLERATIONS = Fields.TEMPLATE.field("tolerations");
    static final FieldPath SPREAD = Fields.TEMPLATE.field("topologySpreadConstraints");
    static final FieldPath RESOURCES = Fields.TEMPLATE.field("resources");
    public static final FieldPath CLAIM = Fields.TEMPLATE.field("persistentVolumeClaimSpec");
    static final FieldPath ACCESS_MODES = CLAIM.field("accessModes");
    static final FieldPath VOLUME_MODE = CLAIM.field("volumeMode");
    public static final FieldPath STORAGE_CLASS = CLAIM.field("storageClassName");

    static final FieldPath PHASE = Fields.STATUS.field("phase");
    static final FieldPath MEMBERS = Fields.STATUS.field("members");

    private KstoneFields() {}
}

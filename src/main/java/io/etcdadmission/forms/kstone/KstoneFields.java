package io.etcdadmission.forms.kstone;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import java.util.List;
import java.util.stream.Stream;

/** The fields of an EtcdCluster that defaults and rules name. */
public final class KstoneFields {
    /** The key prefix of the labels and annotations that the operator reads or writes. */
    public static final String OPERATOR_PREFIX = "etcdcluster.etcd.tkestack.io/";

    public static final FieldPath CLUSTER_DOMAIN = Fields.ANNOTATIONS.key(OPERATOR_PREFIX + "cluster-domain");
    public static final FieldPath INIT_IMAGE = Fields.ANNOTATIONS.key(OPERATOR_PREFIX + "init-image");
    public static final FieldPath LOAD_BALANCER =
            Fields.ANNOTATIONS.key(OPERATOR_PREFIX + "loadbalancer-provider-name");
    public static final FieldPath PAUSED = Fields.LABELS.key(OPERATOR_PREFIX + "control-paused");

    public static final FieldPath PROVIDER = Fields.SPEC.field("provider");
    public static final FieldPath SIZE = Fields.SPEC.field("size");
    public static final FieldPath VERSION = Fields.SPEC.field("version");
    public static final FieldPath REPOSITORY = Fields.SPEC.field("repository");
    public static final FieldPath CLIENT_PORT = Fields.SPEC.field("clientPort");
    public static final FieldPath LEARNERS = Fields.SPEC.field("learners");

    public static final FieldPath SECURE = Fields.SPEC.field("secure");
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

    public static final FieldPath POD_LABELS = Fields.TEMPLATE.field("labels");
    public static final FieldPath POD_ANNOTATIONS = Fields.TEMPLATE.field("annotations");
    public static final FieldPath EXTRA_ARGS = Fields.TEMPLATE.field("extraArgs");
    public static final FieldPath ENV = Fields.TEMPLATE.field("env");
    public static final FieldPath AFFINITY = Fields.TEMPLATE.field("affinity");
    public static final FieldPath TOLERATIONS = Fields.TEMPLATE.field("tolerations");
    public static final FieldPath SPREAD = Fields.TEMPLATE.field("topologySpreadConstraints");
    public static final FieldPath RESOURCES = Fields.TEMPLATE.field("resources");
    public static final FieldPath CLAIM = Fields.TEMPLATE.field("persistentVolumeClaimSpec");
    public static final FieldPath ACCESS_MODES = CLAIM.field("accessModes");
    public static final FieldPath VOLUME_MODE = CLAIM.field("volumeMode");
    public static final FieldPath STORAGE_CLASS = CLAIM.field("storageClassName");

    public static final FieldPath PHASE = Fields.STATUS.field("phase");
    static final FieldPath MEMBERS = Fields.STATUS.field("members");

    private KstoneFields() {}
}

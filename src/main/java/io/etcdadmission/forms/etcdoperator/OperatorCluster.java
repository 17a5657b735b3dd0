package io.etcdadmission.forms.etcdoperator;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of an EtcdCluster of {@code operator.etcd.io}, with the types that its operator decodes them into. */
public record OperatorCluster(Metadata metadata, Spec spec, Status status) {
    static final FieldPath SIZE = Fields.SPEC.field("size");
    static final FieldPath VERSION = Fields.SPEC.field("version");
    static final FieldPath REGISTRY = Fields.SPEC.field("imageRegistry");
    public static final FieldPath OPTIONS = Fields.SPEC.field("etcdOptions");
    static final FieldPath TLS = Fields.SPEC.field("tls");
    static final FieldPath POD_TEMPLATE = Fields.SPEC.field("podTemplate");
    public static final FieldPath STORAGE = Fields.SPEC.field("storageSpec");
    static final FieldPath ACCESS_MODE = STORAGE.field("accessModes");
    static final FieldPath STORAGE_CLASS = STORAGE.field("storageClassName");
    static final FieldPath SHARED_CLAIM = STORAGE.field("pvcName");
    static final FieldPath VOLUME_SIZE = STORAGE.field("volumeSizeRequest");
    static final FieldPath VOLUME_LIMIT = STORAGE.field("volumeSizeLimit");

    /** With this access mode all members use one claim that already exists, each with a folder of its own in it. */
    static final String SHARED = "ReadWriteMany";

    record Metadata(String name, String namespace, Map<String, String> labels, Map<String, String> annotations) {}

    record Spec(
            long size,
            String imageRegistry,
            String version,
            StorageSpec storageSpec,
            Tls tls,
            List<String> etcdOptions,
            PodTemplate podTemplate) {}

    record StorageSpec(
            String accessModes,
            String storageClassName,
            String pvcName,
            Quantity volumeSizeRequest,
            Quantity volumeSizeLimit) {}

    record Tls(String provider, ProviderConfig providerCfg) {}

    record ProviderConfig(AutoConfig autoCfg, CertManagerConfig certManagerCfg) {}

    record AutoConfig(
            String commonName,
            List<String> organizations,
            AltNames altNames,
            String validityDuration,
            String caBundleSecret) {}

    record CertManagerConfig(
            String commonName,
            List<String> organizations,
            AltNames altNames,
            String validityDuration,
            String caBundleSecret,
            String issuerKind,
            String issuerName) {}

    record AltNames(List<String> dnsNames, List<String> ipAddresses) {}

    record PodTemplate(PodMetadata metadata, PodSpec spec) {}

    record PodMetadata(
            @Nullable Map<String, String> labels, @Nullable Map<String, String> annotations) {}

    record PodSpec(
            @Nullable Affinity affinity,
            @Nullable Map<String, String> nodeSelector,
            @Nullable List<Toleration> tolerations) {}

    record Status(int currentReplicas, String currentVersion, List<Member> members) {}

    record Member(String name, String version) {}
}

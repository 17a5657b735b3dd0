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
    public static final FieldPath SIZE = Fields.SPEC.field("size");
    public static final FieldPath VERSION = Fields.SPEC.field("version");
    public static final FieldPath REGISTRY = Fields.SPEC.field("imageRegistry");
    public static final FieldPath OPTIONS = Fields.SPEC.field("etcdOptions");
    public static final FieldPath TLS = Fields.SPEC.field("tls");
    public static final FieldPath POD_TEMPLATE = Fields.SPEC.field("podTemplate");
    public static final FieldPath STORAGE = Fields.SPEC.field("storageSpec");
    public static final FieldPath ACCESS_MODE = STORAGE.field("accessModes");
    public static final FieldPath STORAGE_CLASS = STORAGE.field("storageClassName");
    public static final FieldPath SHARED_CLAIM = STORAGE.field("pvcName");
    public static final FieldPath VOLUME_SIZE = STORAGE.field("volumeSizeRequest");
    public static final FieldPath VOLUME_LIMIT = STORAGE.field("volumeSizeLimit");

    /** With this access mode all members use one claim that already exists, each with a folder of its own in it. */
    public static final String SHARED = "ReadWriteMany";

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

    public record PodMetadata(
            @Nullable Map<String, String> labels, @Nullable Map<String, String> annotations) {}

    public record PodSpec(
            @Nullable Affinity affinity,
            @Nullable Map<String, String> nodeSelector,
            @Nullable List<Toleration> tolerations) {}

    record Status(int currentReplicas, String currentVersion, List<Member> members) {}

    record Member(String name, String version) {}
}

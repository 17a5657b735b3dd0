package io.etcdadmission.extension;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.report.Remark;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonClassDescription(
        "What the deployed policy finds in one stored EtcdCluster, whose name and labels it has. It is computed, and cannot be written.")
public record EtcdClusterReport(
        @JsonPropertyDescription("The cluster's name, namespace, labels, creation time and resource version.")
        ObjectMeta metadata,

        @JsonPropertyDescription("The findings.") Status status)
        implements ApiObject {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Status(
            @JsonPropertyDescription("How the cluster is run: kstone, etcd-operator, workload or kubeadm.")
            String form,

            @JsonPropertyDescription("The kind of the object that describes the cluster, such as StatefulSet.")
            String kind,

            @JsonPropertyDescription("Whether no finding denies. A cluster that is not allowed can still be updated.")
            boolean allowed,

            @JsonPropertyDescription("The cluster's spec.size, or its number of replicas.") @Nullable
            Integer size,

            @JsonPropertyDescription("The cluster's spec.version, or the tag of its image.") @Nullable
            String version,

            @JsonPropertyDescription("How many of the findings deny.")
            int denials,

            @JsonPropertyDescription("How many of the findings warn.")
            int warnings,

            @JsonPropertyDescription(
                    "The rule to look at first: one that denies before one that warns, then by severity.")
            @Nullable
            String worstRule,

            @JsonPropertyDescription(
                    "The faults, old ones included. One rule lists up to 25, and then says how many more it has.")
            List<Remark> findings,

            @JsonPropertyDescription("Why the cluster could not be judged, if so. It then counts as not allowed.")
            @Nullable
            String error) {}
}

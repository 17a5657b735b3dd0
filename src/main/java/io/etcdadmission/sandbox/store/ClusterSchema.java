package io.etcdadmission.sandbox.store;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * The schema of the chart's CRD, as types that the kit reads but never instantiates. As in the CRD, fields of
 * Kubernetes' own types accept any object.
 */
interface ClusterSchema {
    record Spec(
            @JsonPropertyDescription("What runs the pods. Only TApp exists.")
            String provider,

            @JsonProperty(required = true) @JsonPropertyDescription("Voters and learners together, 1 to 7.")
            int size,

            @JsonProperty(required = true) @JsonPropertyDescription("The etcd release, without a leading v.")
            String version,

            @JsonPropertyDescription("The image is <repository>:v<version>.")
            String repository,

            @JsonPropertyDescription("2379 when absent.") int clientPort,

            @JsonPropertyDescription("The index of the member that joins without a vote, counting from 0.")
            List<String> learners,

            Secure secure,

            @JsonPropertyDescription("What each member's pod and volume claim get.")
            Template template) {}

    record Secure(Tls tls, Auth auth) {}

    record Tls(
            @JsonPropertyDescription("Secrets that supply certificates. An empty name means unset.")
            ExternalCerts externalCerts,

            @JsonPropertyDescription("Certificates that the operator generates.")
            AutoTlsCert autoTLSCert) {}

    record ExternalCerts(
            @JsonProperty(required = true) String serverSecret,
            @JsonProperty(required = true) String peerSecret,
            @JsonProperty(required = true) String clientSecret) {}

    record AutoTlsCert(
            boolean autoGenerateServerCert,
            boolean autoGeneratePeerCert,
            boolean autoGenerateClientCert,
            String externalCASecret,
            List<String> extraServerCertSANs) {}

    record Auth(
            @JsonPropertyDescription("The Secret with the operator's etcd user and password.")
            SecretName credentialSecret) {}

    record SecretName(String name, String namespace) {}

    record Template(
            Map<String, String> labels,
            Map<String, String> annotations,

            @JsonPropertyDescription("etcd flags, as name=value.")
            List<String> extraArgs,

            List<JsonNode> env,
            JsonNode affinity,
            List<JsonNode> tolerations,
            List<JsonNode> topologySpreadConstraints,
            @JsonPropertyDescription("Fixed at creation.") JsonNode persistentVolumeClaimSpec,
            JsonNode resources) {}

    record Status(
            String phase,
            boolean controlPaused,
            String clientCertSecretName,
            JsonNode loadBalancer,
            List<JsonNode> conditions,
            List<Member> members) {}

    record Member(
            @JsonPropertyDescription("An unsigned 64-bit id, which no integer format holds.")
            double id,

            String name,
            String role,
            String version,
            String status,
            String endpoint,
            List<String> clientURLs) {}
}

image:
  # No image is published. Build the Dockerfile, push it, and name it here.
  repository: etcd-admission
  # An empty tag means the chart's appVersion. If a digest is set, the tag is ignored.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Which ways of running etcd to guard: kstone, etcd-operator, workload, kubeadm, or all. workload and kubeadm need
# Kubernetes 1.28 or newer. policy.forms, if set, is used instead.
forms: [all]
# Which rules deny: standard, production for more advice, compatible to deny only what the webhook of kstone's operator
# denies, or warn to deny only values of a wrong type.
profile: standard
# The content of the policy file, such as {rules: {fault-tolerance: deny}}. Changing it restarts the pods.
# policy.profile, if set, is used instead of the profile above.
policy: {}

log:
  # text or json.
  format: text
  # 0 logs denials, 2 logs every review, and 4 adds the framework's own logs.
  verbosity: 0

webhook:
  # What happens to EtcdClusters while no replica answers. Fail refuses creates, updates and deletes of protected
  # clusters. Ignore lets them through unchecked.
  failurePolicy: Fail
  # The same choice for the forms workload and kubeadm, whose kinds belong to everyone.
  workloadFailurePolicy: Ignore
  timeoutSeconds: 5
  # Empty selectors match every object. Anyone who can set a label that you select on can bypass the webhook.
  # objectSelector does not apply to the guard, because an eviction has no labels.
  namespaceSelector: {}
  objectSelector: {}
  # CEL conditions that a request must also meet to be sent, such as [{name: not-ci, expression: ...}]. They need
  # Kubernetes 1.28 or newer.
  matchConditions: []
  # For both webhook configurations. AKS needs {admissions.enforcer/disabled: "true"}, or it rewrites their selectors.
  annotations: {}

certificate:
  # Where the serving certificate comes from: helm, certManager or existingSecret. With Argo CD or `helm template`, use
  # certManager or existingSecret.
  mode: helm
  # The kind of key in the modes helm and certManager: ECDSA (P-256) or RSA. In mode helm it applies to the next
  # certificate that is made.
  keyAlgorithm: ECDSA
  certManager:
    # The issuer to use, such as {kind: ClusterIssuer, name: internal}. If empty, the chart creates its own CA.
    issuerRef: {}
  existingSecret:
    # The name of a Secret with tls.crt and tls.key. The certificate must be valid for <service>.<namespace>.svc.
    name: ""
    # The CA certificate, in PEM. If empty, the Secret's ca.crt is used.
    caBundle: ""
    # Instead of caBundle: the annotations that make a CA injector write the CA into the webhook configurations.
    injectorAnnotations: {}

crd:
  # Installs kstone's EtcdCluster CRD. Enable it only if the operator has not installed the CRD. Uninstalling the chart
  # keeps the CRD.
  install: false

guard:
  # Holds evictions, deletes and scaling that would cost an etcd its quorum or its data. It needs Kubernetes 1.28 or
  # newer, and gives the pods the right to read pods, workloads and ConfigMaps. While it is down, nothing is held.
  enabled: true

extensionApi:
  # Serves etcdclusterreports and etcdclusterreviews to kubectl, and gives the pods the permissions that this needs.
  # While its APIService is down, no namespace in the cluster can finish deleting.
  enabled: false

service:
  port: 443
# The webhook's port in the pod. By default, a private GKE control plane can reach pods only on 443 and 10250.
containerPort: 10250
# Enable this if the control plane cannot reach the pod network. Also change containerPort, because the kubelet uses
# 10250 on the node.
hostNetwork: false

networkPolicy:
  # Allows ingress only to the webhook and metrics ports, and egress only to kube-apiserver.
  enabled: false
  # The NetworkPolicy peers that may reach each port. An empty list allows any source, because a managed API server has
  # no labels or fixed address.
  webhookFrom: []
  metricsFrom: []
  # The peers and ports at which the guard and the extension API reach kube-apiserver; see kubectl get endpointslice
  # kubernetes. An empty apiServerTo allows any address.
  apiServerTo: []
  apiServerPorts: [443, 6443]

metrics:
  port: 9090
  # serviceMonitor and prometheusRule need the Prometheus Operator. Set the labels that its selectors look for.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  prometheusRule:
    enabled: false
    labels: {}
    certificateWarningDays: 7
  # A ConfigMap with a Grafana dashboard. Grafana's sidecar finds it by the label grafana_dashboard, or by these labels.
  dashboard:
    enabled: false
    labels: {}
    annotations: {}

replicaCount: 2
# How long a pod keeps serving after SIGTERM, while callers learn that it is leaving.
shutdownDelaySeconds: 10
podDisruptionBudget:
  enabled: true

# The image has a fixed heap size, so more memory does not help. A CPU limit would only slow down startup.
resources:
  requests:
    cpu: 200m
    memory: 256Mi
  limits:
    memory: 512Mi

# On OpenShift, set runAsUser and runAsGroup to null.
podSecurityContext:
  runAsUser: 65532
  runAsGroup: 65532

# If empty, the pods are spread across nodes and zones where possible.
topologySpreadConstraints: []
affinity: {}
nodeSelector: {}
tolerations: []
priorityClassName: ""
podAnnotations: {}
podLabels: {}
# Labels for every object of the chart, and for the pods. The chart's own labels take precedence.
commonLabels: {}
# More variables for the container, such as [{name: TZ, value: Europe/Berlin}].
extraEnv: []
fullnameOverride: ""

image:
  # No image is published. Build the Dockerfile, push it, and name it here.
  repository: etcd-admission
  # Empty means the chart's appVersion. A digest wins over a tag.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# standard, or compatible to deny on core rules only.
profile: standard
# The policy file, such as {rules: {fault-tolerance: deny}}. Changing it rolls the pods. A profile in it replaces the
# one above.
policy: {}

log:
  # text or json.
  format: text
  # 0 logs denials, 2 every review, 4 the framework too.
  verbosity: 0

webhook:
  # Fail refuses creates, updates and protected deletes while no replica answers. Ignore lets them through unchecked.
  failurePolicy: Fail
  timeoutSeconds: 5
  # Empty selectors match every EtcdCluster. Whoever can set a label can escape a selector on it.
  namespaceSelector: {}
  objectSelector: {}

certificate:
  # helm, certManager or existingSecret. Under Argo CD or `helm template`, use one of the last two.
  mode: helm
  certManager:
    # Such as {kind: ClusterIssuer, name: internal}. Empty makes a CA for this release.
    issuerRef: {}
  existingSecret:
    # A Secret with tls.crt and tls.key, for <service>.<namespace>.svc.
    name: ""
    # The CA in PEM. Empty means the Secret's ca.crt.
    caBundle: ""
    # Or the annotations that make an injector write the CA into the webhook configurations.
    injectorAnnotations: {}

crd:
  # Only where the operator's CRD is not installed. Uninstalling keeps it.
  install: false

extensionApi:
  # Serves etcdclusterreports and etcdclusterreviews to kubectl, and gives the pods the rights for that.
  # While its APIService is down, no namespace in the cluster finishes deleting.
  enabled: false

service:
  port: 443
# A private GKE control plane reaches pods on 443 and 10250 only.
containerPort: 10250
# For a control plane that cannot reach the pod network. It needs another containerPort, as 10250 is the kubelet's.
hostNetwork: false

networkPolicy:
  # Allows ingress to the two ports only, and no egress but the extension API's.
  enabled: false
  # NetworkPolicy peers. Empty allows any source, as a managed API server has no labels or fixed address.
  webhookFrom: []
  metricsFrom: []
  # Where the extension API reaches kube-apiserver; see kubectl get endpointslice kubernetes. Empty allows any address.
  apiServerTo: []
  apiServerPorts: [443, 6443]

metrics:
  port: 9090
  # These two need the Prometheus Operator. Set the labels that its selectors look for.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  prometheusRule:
    enabled: false
    labels: {}
    certificateWarningDays: 7

replicaCount: 2
# How long a pod keeps serving after SIGTERM, while callers learn that it is leaving.
shutdownDelaySeconds: 10
podDisruptionBudget:
  enabled: true

# The image's heap is fixed, so more memory buys nothing. A CPU limit would only slow the start.
resources:
  requests:
    cpu: 200m
    memory: 256Mi
  limits:
    memory: 512Mi

# On OpenShift, set the two ids to null.
podSecurityContext:
  runAsUser: 65532
  runAsGroup: 65532

# Empty prefers one replica per node and per zone.
topologySpreadConstraints: []
affinity: {}
nodeSelector: {}
tolerations: []
priorityClassName: ""
podAnnotations: {}
podLabels: {}
fullnameOverride: ""

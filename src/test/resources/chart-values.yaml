# A key of `expect` is a kind, with its name's suffix where there are several, and a JSON pointer. Null means absent.
accepted:
  - name: the defaults
    values: {}
    kinds:
      [Deployment, Service, Secret, PodDisruptionBudget, MutatingWebhookConfiguration, ValidatingWebhookConfiguration,
       ServiceAccount, ClusterRole-guard, ClusterRoleBinding-guard, Role-leases, RoleBinding-leases]
    expect:
      Deployment /spec/replicas: 2
      Deployment /spec/strategy/rollingUpdate/maxUnavailable: 0
      Deployment /spec/template/spec/automountServiceAccountToken: true
      Deployment /spec/template/spec/serviceAccountName: etcd-admission
      Deployment /spec/template/spec/topologySpreadConstraints/0/topologyKey: kubernetes.io/hostname
      Deployment /spec/template/spec/containers/0/securityContext/readOnlyRootFilesystem: true
      Deployment /spec/template/spec/containers/0/ports/0: {name: https, containerPort: 10250}
      Service /spec/ports/0: {name: https, port: 443, targetPort: https}
      Service /spec/selector: &pods {app.kubernetes.io/name: etcd-admission, app.kubernetes.io/instance: etcd-admission}
      Deployment /spec/selector/matchLabels: *pods
      PodDisruptionBudget /spec/selector/matchLabels: *pods
      PodDisruptionBudget /spec/maxUnavailable: 1
      MutatingWebhookConfiguration /webhooks/0/reinvocationPolicy: IfNeeded
      MutatingWebhookConfiguration /webhooks/0/sideEffects: None
      MutatingWebhookConfiguration /webhooks/0/failurePolicy: Fail
      MutatingWebhookConfiguration /webhooks/0/timeoutSeconds: 5
      MutatingWebhookConfiguration /webhooks/0/rules/0/operations: [CREATE, UPDATE]
      MutatingWebhookConfiguration /webhooks/0/rules/0/resources: [etcdclusters]
      ValidatingWebhookConfiguration /webhooks/0/sideEffects: None
      ValidatingWebhookConfiguration /webhooks/0/failurePolicy: Fail
      ValidatingWebhookConfiguration /webhooks/0/timeoutSeconds: 5
      ValidatingWebhookConfiguration /webhooks/0/rules/0/operations: [CREATE, UPDATE]
      ValidatingWebhookConfiguration /webhooks/0/rules/0/resources: [etcdclusters, etcdclusters/scale]
      ValidatingWebhookConfiguration /webhooks/0/objectSelector: null
      ValidatingWebhookConfiguration /webhooks/1/rules/0/operations: [DELETE]
      ValidatingWebhookConfiguration /webhooks/1/objectSelector: {matchLabels: {admission.etcd.tkestack.io/protected: "true"}}
      MutatingWebhookConfiguration /webhooks/1: null

  - name: no guard, and so no token, no rights and no egress
    values: {guard: &off {enabled: false}, networkPolicy: {enabled: true}}
    kinds:
      [Deployment, Service, Secret, PodDisruptionBudget, MutatingWebhookConfiguration, ValidatingWebhookConfiguration,
       NetworkPolicy]
    expect:
      Deployment /spec/template/spec/automountServiceAccountToken: false
      NetworkPolicy /spec/policyTypes: [Ingress, Egress]
      NetworkPolicy /spec/egress: null
      ValidatingWebhookConfiguration /webhooks/3/name: kubeadm.admission.etcd.tkestack.io
      ValidatingWebhookConfiguration /webhooks/4: null

  - name: a policy with an exception and a custom rule
    values:
      profile: warn
      policy:
        custom: [{id: three, expression: etcd.size >= 3}]
        exceptions: [{namespace: a, name: b, rules: [three], reason: c, until: "2027-03-01"}]
        namespaces: [{match: [a], profile: production}]
    expect:
      Deployment /spec/template/spec/containers/0/args/6: --profile=warn
  - name: a policy, whose profile counts
    values: {policy: {profile: compatible, rules: {tls-off: ignore}}, podAnnotations: {team: data}}
    expect:
      ConfigMap /data/policy.yaml: "profile: compatible\nrules:\n  tls-off: ignore\n"
      Deployment /spec/template/metadata/annotations/team: data
      Deployment /spec/template/spec/containers/0/args/6: --profile=compatible

  - name: cert-manager with a CA of the release's own
    values: {guard: *off, certificate: {mode: certManager}, podDisruptionBudget: {enabled: false}}
    kinds:
      - Deployment
      - Service
      - MutatingWebhookConfiguration
      - ValidatingWebhookConfiguration
      - Issuer-root
      - Certificate-ca
      - Issuer-ca
      - Certificate
    expect:
      Issuer-root /spec: {selfSigned: {}}
      Certificate-ca /spec/issuerRef/name: etcd-admission-root
      Certificate-ca /spec/isCA: true
      Certificate-ca /spec/privateKey/rotationPolicy: Never
      Certificate-ca /spec/secretName: etcd-admission-ca
      Issuer-ca /spec/ca/secretName: etcd-admission-ca
      Certificate /spec/issuerRef/name: etcd-admission-ca
      Certificate /spec/dnsNames: [etcd-admission.guard.svc]
      Certificate /spec/secretName: etcd-admission-issued
      Deployment /spec/template/spec/volumes/0/secret/secretName: etcd-admission-issued
      MutatingWebhookConfiguration /metadata/annotations: {cert-manager.io/inject-ca-from: guard/etcd-admission}
      ValidatingWebhookConfiguration /metadata/annotations: {cert-manager.io/inject-ca-from: guard/etcd-admission}
      MutatingWebhookConfiguration /webhooks/0/clientConfig/caBundle: null
      ValidatingWebhookConfiguration /webhooks/0/clientConfig/caBundle: null

  - name: cert-manager with the user's issuer
    values: {guard: *off, certificate: {mode: certManager, certManager: {issuerRef: {kind: ClusterIssuer, name: internal}}}}
    kinds:
      [Deployment, Service, PodDisruptionBudget, MutatingWebhookConfiguration, ValidatingWebhookConfiguration, Certificate]
    expect:
      Certificate /spec/issuerRef: {kind: ClusterIssuer, name: internal}

  - name: an existing Secret and its CA
    values: {guard: *off, certificate: {mode: existingSecret, existingSecret: {name: "123", caBundle: "-----BEGIN CERTIFICATE-----"}}}
    kinds: [Deployment, Service, PodDisruptionBudget, MutatingWebhookConfiguration, ValidatingWebhookConfiguration]
    expect:
      Deployment /spec/template/spec/volumes/0/secret/secretName: "123"
      MutatingWebhookConfiguration /webhooks/0/clientConfig/caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t
      ValidatingWebhookConfiguration /webhooks/0/clientConfig/caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t

  - name: an existing Secret and an injector
    values:
      certificate: {mode: existingSecret, existingSecret: {name: ours, injectorAnnotations: {example.com/inject: "true"}}}
    expect:
      MutatingWebhookConfiguration /metadata/annotations: {example.com/inject: "true"}
      MutatingWebhookConfiguration /webhooks/0/clientConfig/caBundle: null
      ValidatingWebhookConfiguration /webhooks/0/clientConfig/caBundle: null

  - name: the webhook's settings
    values:
      service: {port: 8443}
      webhook:
        failurePolicy: Ignore
        timeoutSeconds: 3
        namespaceSelector: &namespaces {matchExpressions: [{key: env, operator: In, values: ["on"]}]}
        objectSelector: &objects {matchLabels: {guarded: "true"}}
    expect:
      Service /spec/ports/0/port: 8443
      MutatingWebhookConfiguration /webhooks/0/clientConfig/service/port: 8443
      MutatingWebhookConfiguration /webhooks/0/failurePolicy: Ignore
      MutatingWebhookConfiguration /webhooks/0/namespaceSelector: *namespaces
      MutatingWebhookConfiguration /webhooks/0/objectSelector: *objects
      ValidatingWebhookConfiguration /webhooks/0/timeoutSeconds: 3
      ValidatingWebhookConfiguration /webhooks/0/failurePolicy: Ignore
      ValidatingWebhookConfiguration /webhooks/0/namespaceSelector: *namespaces
      ValidatingWebhookConfiguration /webhooks/0/objectSelector: *objects
      ValidatingWebhookConfiguration /webhooks/1/namespaceSelector: *namespaces
      ValidatingWebhookConfiguration /webhooks/1/objectSelector:
        matchLabels: {guarded: "true", admission.etcd.tkestack.io/protected: "true"}

  - name: the process's flags, on the host's network
    values:
      hostNetwork: true
      containerPort: 10260
      metrics: {port: 10261}
      profile: compatible
      log: {format: json, verbosity: 2}
      shutdownDelaySeconds: 45
    expect:
      Deployment /spec/template/spec/hostNetwork: true
      Deployment /spec/template/spec/dnsPolicy: ClusterFirstWithHostNet
      Deployment /spec/template/spec/terminationGracePeriodSeconds: 65
      Deployment /spec/template/spec/containers/0/ports:
        [{name: https, containerPort: 10260}, {name: metrics, containerPort: 10261}]
      Deployment /spec/template/spec/containers/0/args:
        - serve
        - --port=10260
        - --metrics-port=10261
        - --tls-cert-file=/etc/etcd-admission/tls/tls.crt
        - --tls-private-key-file=/etc/etcd-admission/tls/tls.key
        - --shutdown-delay=45s
        - --profile=compatible
        - --forms=kstone,etcd-operator,workload,kubeadm
        - --guard
        - --guard-namespace=guard
        - --log-format=json
        - --v=2

  - name: the pods' settings
    values:
      replicaCount: 3
      image: {repository: "mirror.example:5000/guard", tag: "1.0", pullPolicy: Always}
      imagePullSecrets: &pull [{name: mirror}]
      resources: &resources {requests: {cpu: 1, memory: 1Gi}, limits: {memory: 1Gi}}
      podSecurityContext: {runAsUser: 1000650000, runAsGroup: 0}
      topologySpreadConstraints: &spread [{topologyKey: rack, maxSkew: 2, whenUnsatisfiable: DoNotSchedule}]
      affinity: &affinity
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: Exists}]}]
      nodeSelector: &nodes {system: "true"}
      tolerations: &tolerations [{key: dedicated, operator: Exists}]
      priorityClassName: guards
      podAnnotations: &annotations {note: "{{ .Release.Name }}: \"quoted\"\n"}
      podLabels: {team: "007", app.kubernetes.io/name: hijacked}
    expect:
      Deployment /spec/replicas: 3
      Deployment /spec/template/metadata/annotations: *annotations
      Deployment /spec/template/metadata/labels/team: "007"
      Deployment /spec/template/metadata/labels/app.kubernetes.io~1name: etcd-admission
      Deployment /spec/template/spec/containers/0/image: mirror.example:5000/guard:1.0
      Deployment /spec/template/spec/containers/0/imagePullPolicy: Always
      Deployment /spec/template/spec/containers/0/resources: *resources
      Deployment /spec/template/spec/securityContext/runAsUser: 1000650000
      Deployment /spec/template/spec/securityContext/runAsGroup: 0
      Deployment /spec/template/spec/imagePullSecrets: *pull
      Deployment /spec/template/spec/topologySpreadConstraints: *spread
      Deployment /spec/template/spec/affinity: *affinity
      Deployment /spec/template/spec/nodeSelector: *nodes
      Deployment /spec/template/spec/tolerations: *tolerations
      Deployment /spec/template/spec/priorityClassName: guards

  - name: a digest, another name, and ids left to the platform
    values:
      fullnameOverride: "no"
      image: {tag: ignored, digest: "sha256:0000000000000000000000000000000000000000000000000000000000000000"}
      podSecurityContext: {runAsUser: null, runAsGroup: null}
    expect:
      Service /metadata/name: "no"
      MutatingWebhookConfiguration /webhooks/0/clientConfig/service/name: "no"
      Deployment /spec/template/spec/volumes/0/secret/secretName: no-tls
      Deployment /spec/template/spec/securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      Deployment /spec/template/spec/containers/0/image:
        etcd-admission@sha256:0000000000000000000000000000000000000000000000000000000000000000

  - name: the opt-in objects
    values:
      crd: {install: true}
      networkPolicy:
        enabled: true
        webhookFrom: &callers [{ipBlock: {cidr: 192.0.2.0/24}}]
        metricsFrom: &scrapers [{namespaceSelector: {matchLabels: {team: monitoring}}}]
      metrics:
        serviceMonitor: {enabled: true, interval: 1m, labels: {release: prometheus}}
        prometheusRule: {enabled: true, certificateWarningDays: 0.5, labels: {release: prometheus}}
    expect:
      CustomResourceDefinition /metadata/annotations/helm.sh~1resource-policy: keep
      CustomResourceDefinition /spec/versions/0/subresources: {status: {}}
      NetworkPolicy /spec:
        podSelector: {matchLabels: *pods}
        policyTypes: [Ingress, Egress]
        ingress: [{ports: [{port: https}], from: *callers}, {ports: [{port: metrics}], from: *scrapers}]
        egress: [{ports: [{port: 443}, {port: 6443}]}]
      ServiceMonitor /metadata/labels/release: prometheus
      ServiceMonitor /spec: {selector: {matchLabels: *pods}, endpoints: [{port: metrics, path: /metrics, interval: 1m}]}
      Service /metadata/labels/app.kubernetes.io~1instance: etcd-admission
      Service /spec/ports/1: {name: metrics, port: 9090, targetPort: metrics}
      PrometheusRule /metadata/labels/release: prometheus
      PrometheusRule /spec/groups/0/rules/4/expr:
        etcd_admission_certificate_expiry_timestamp_seconds{job="etcd-admission",namespace="guard"} - time() < 0.5 * 86400

  - name: the extension API
    values:
      guard: *off
      extensionApi: {enabled: true}
      networkPolicy: {enabled: true, apiServerTo: *callers, apiServerPorts: [8443]}
    kinds:
      [Deployment, Service, Secret, PodDisruptionBudget, MutatingWebhookConfiguration, ValidatingWebhookConfiguration,
       NetworkPolicy, APIService, ServiceAccount, ClusterRole, ClusterRole-reports, ClusterRole-reviews,
       ClusterRoleBinding, RoleBinding]
    expect:
      Deployment /spec/template/spec/serviceAccountName: etcd-admission
      Deployment /spec/template/spec/automountServiceAccountToken: true
      APIService /spec/service: {name: etcd-admission, namespace: guard, port: 443}
      APIService /spec/insecureSkipTLSVerify: null
      ClusterRole /rules:
        - {apiGroups: [etcd.tkestack.io], resources: [etcdclusters], verbs: [list, watch]}
        - {apiGroups: [operator.etcd.io], resources: [etcdclusters], verbs: [list, watch]}
        - {apiGroups: [apps], resources: [statefulsets, deployments, daemonsets, replicasets], verbs: [list, watch]}
        - {apiGroups: [""], resources: [pods, replicationcontrollers], verbs: [list, watch]}
        - {apiGroups: [controlplane.cluster.x-k8s.io], resources: [kubeadmcontrolplanes], verbs: [list, watch]}
        - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
      RoleBinding /roleRef/name: extension-apiserver-authentication-reader
      NetworkPolicy /spec/egress: [{ports: [{port: 8443}], to: *callers}]

  - name: the extension API with cert-manager
    values: {extensionApi: {enabled: true}, certificate: {mode: certManager}, networkPolicy: {enabled: true}}
    expect:
      APIService /metadata/annotations: {cert-manager.io/inject-ca-from: guard/etcd-admission}
      APIService /spec/caBundle: null
      NetworkPolicy /spec/egress: [{ports: [{port: 443}, {port: 6443}]}]

  - name: the extension API with another injector
    values:
      extensionApi: {enabled: true}
      certificate: {mode: existingSecret, existingSecret: {name: ours, injectorAnnotations: {inject: "true"}}}
    expect:
      APIService /metadata/annotations: {inject: "true"}
      APIService /spec/caBundle: null
  - name: etcd-operator alone, which gets no defaults
    values: {guard: *off, forms: [etcd-operator]}
    kinds: [Deployment, Service, Secret, PodDisruptionBudget, ValidatingWebhookConfiguration]
    expect:
      ValidatingWebhookConfiguration /webhooks/0/rules/0/apiGroups: [operator.etcd.io]
      ValidatingWebhookConfiguration /webhooks/0/rules/0/resources: [etcdclusters]
      ValidatingWebhookConfiguration /webhooks/0/rules/1: null
  - name: kstone alone
    values: {forms: [kstone]}
    expect:
      Deployment /spec/template/spec/containers/0/args/7: --forms=kstone
      ValidatingWebhookConfiguration /webhooks/2/name: namespaces.guard.admission.etcd.tkestack.io
      ValidatingWebhookConfiguration /webhooks/3/failurePolicy: Ignore
      ValidatingWebhookConfiguration /webhooks/3/sideEffects: NoneOnDryRun
      ValidatingWebhookConfiguration /webhooks/5: null

  - name: all forms, chosen in the policy
    values: {policy: {forms: [all]}}
    expect:
      MutatingWebhookConfiguration /webhooks/0/rules/0/apiGroups: [etcd.tkestack.io]
      MutatingWebhookConfiguration /webhooks/0/rules/1: null
      ValidatingWebhookConfiguration /webhooks/0/rules/1/apiGroups: [operator.etcd.io]
      ValidatingWebhookConfiguration /webhooks/0/rules/2: null
      ValidatingWebhookConfiguration /webhooks/0/failurePolicy: Fail
      ValidatingWebhookConfiguration /webhooks/2/name: workload.admission.etcd.tkestack.io
      ValidatingWebhookConfiguration /webhooks/2/failurePolicy: Ignore
      ValidatingWebhookConfiguration /webhooks/3/rules/0/resources: [kubeadmcontrolplanes]
      ValidatingWebhookConfiguration /webhooks/3/failurePolicy: Ignore
  - name: workloads alone, with a selector of the user's and reports
    values:
      forms: [workload, config-file]
      guard: *off
      extensionApi: {enabled: true}
      webhook:
        workloadFailurePolicy: Fail
        namespaceSelector: {matchExpressions: [{key: team, operator: Exists}]}
    expect:
      ValidatingWebhookConfiguration /webhooks/0/failurePolicy: Fail
      ValidatingWebhookConfiguration /webhooks/0/namespaceSelector/matchExpressions:
        - {key: team, operator: Exists}
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard]}
      ValidatingWebhookConfiguration /webhooks/1: null
      ClusterRole /rules:
        - {apiGroups: [apps], resources: [statefulsets, deployments, daemonsets, replicasets], verbs: [list, watch]}
        - {apiGroups: [""], resources: [pods, replicationcontrollers], verbs: [list, watch]}
        - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}

  - name: labels, variables, annotations and conditions of one's own
    values:
      forms: [kstone, workload]
      commonLabels: {team: data, tier: common, app.kubernetes.io/name: other}
      podLabels: {tier: pod}
      extraEnv: &env [{name: TZ, value: UTC}, {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
      webhook:
        annotations: &aks {admissions.enforcer/disabled: "true"}
        matchConditions: [&condition {name: not-ci, expression: "request.userInfo.username != 'ci'"}]
    expect:
      Service /metadata/labels/team: data
      ValidatingWebhookConfiguration /metadata/labels/team: data
      Deployment /spec/selector/matchLabels: *pods
      Deployment /spec/template/metadata/labels/team: data
      Deployment /spec/template/metadata/labels/tier: pod
      Deployment /spec/template/metadata/labels/app.kubernetes.io~1name: etcd-admission
      Deployment /spec/template/spec/containers/0/env: *env
      MutatingWebhookConfiguration /metadata/annotations: *aks
      ValidatingWebhookConfiguration /metadata/annotations: *aks
      MutatingWebhookConfiguration /webhooks/0/matchConditions: [*condition]
      ValidatingWebhookConfiguration /webhooks/1/matchConditions: [*condition]
      ValidatingWebhookConfiguration /webhooks/2/matchConditions/2/name: may-run-etcd
      ValidatingWebhookConfiguration /webhooks/2/matchConditions/3: *condition

  - name: an RSA key from cert-manager, with annotations beside the injector's
    values: {certificate: {mode: certManager, keyAlgorithm: RSA}, webhook: {annotations: *aks}}
    expect:
      Certificate /spec/privateKey/algorithm: RSA
      Certificate /spec/usages: [digital signature, key encipherment, server auth]
      Certificate /spec/commonName: etcd-admission.guard.svc
      Certificate-ca /spec/privateKey/algorithm: ECDSA
      ValidatingWebhookConfiguration /metadata/annotations:
        {admissions.enforcer/disabled: "true", cert-manager.io/inject-ca-from: guard/etcd-admission}

  - name: a host name that is too long for a commonName
    values: {certificate: {mode: certManager}, fullnameOverride: etcd-admission-with-a-name-of-fifty-five-characters-abc}
    expect:
      Certificate-with-a-name-of-fifty-five-characters-abc /spec/commonName:
        etcd-admission-with-a-name-of-fifty-five-characters-abc

  - name: the dashboard
    values: {metrics: {dashboard: {enabled: true}}}
    expect:
      ConfigMap /metadata/labels/grafana_dashboard: "1"

  - name: the dashboard for another sidecar
    values: {metrics: {dashboard: {enabled: true, labels: {boards: ours}, annotations: {grafana_folder: etcd}}}}
    expect:
      ConfigMap /metadata/labels/boards: ours
      ConfigMap /metadata/annotations: {grafana_folder: etcd}

refused:
  - {values: {certificate: {keyAlgorithm: DSA}}, error: /certificate/keyAlgorithm}
  - {values: {extraEnv: [{name: A, value: 1}]}, error: /extraEnv/0/value}
  - {values: {webhook: {annotations: {admissions.enforcer/disabled: true}}}, error: /webhook/annotations}
  - {values: {forms: [kstone, druid]}, error: /forms/1}
  - {values: {forms: []}, error: /forms}
  - {values: {forms: [config-file]}, error: only for the command check}
  - {values: {forms: [etcd-operator], policy: {forms: [all]}}, error: forms and policy.forms differ}
  - {values: {extensionApi: {enabled: "false"}}, error: /extensionApi/enabled}
  - {values: {networkPolicy: {apiServerPorts: []}}, error: /networkPolicy/apiServerPorts}
  - {values: {hostNetwork: true}, error: "port 10250 is the kubelet's"}
  - {values: {hostNetwork: true, containerPort: 10260, metrics: {port: 10250}}, error: "port 10250 is the kubelet's"}
  - {values: {metrics: {port: 10250}}, error: metrics.port is the same as}
  - {values: {service: {port: 9090}}, error: metrics.port is the same as}
  - {values: {policy: {rule: {}}}, error: "'rule' not allowed"}
  - {values: {policy: {namespaces: [{match: [dev], rules: {tls-off: allow}}]}}, error: "'deny', 'warn', 'ignore'"}
  - {values: {policy: {defaults: {version: 3.5}}}, error: /policy/defaults/version}
  - {values: {profile: compatible, policy: {profile: standard}}, error: set only one of them}
  - {values: {profile: warn, policy: {profile: production}}, error: set only one of them}
  - {values: {policy: {exceptions: [{namespace: a, name: b, rules: [c]}]}}, error: reason}
  - {values: {containerPort: 443}, error: /containerPort}
  - {values: {webhook: {failurePolicy: fail}}, error: "'Fail', 'Ignore'"}
  - {values: {webhook: {objectSelector: {guarded: "true"}}}, error: "'guarded' not allowed"}
  - {values: {image: {tag: 1.0}}, error: /image/tag}
  - {values: {image: {repository: "guard:1.0"}}, error: /image/repository}
  - {values: {certificate: {mode: cert-manager}}, error: "'certManager'"}
  - {values: {certificate: {certManager: {issuerRef: {name: ours}}}}, error: set certificate.mode to certManager}
  - {values: {certificate: {existingSecret: {name: ours}}}, error: set certificate.mode to existingSecret}
  - {values: {certificate: {mode: existingSecret}}, error: set certificate.existingSecret.name}
  - values: {certificate: {mode: existingSecret, existingSecret: {name: ours}}}
    error: no ca.crt can be read from Secret "ours"
  - values: {certificate: {mode: existingSecret, existingSecret: {name: ours, caBundle: LS0tLS1CRUdJTg==}}}
    error: not in base64
  - values:
      certificate:
        mode: existingSecret
        existingSecret: {name: ours, caBundle: "-----BEGIN CERTIFICATE-----", injectorAnnotations: {a: b}}
    error: not both

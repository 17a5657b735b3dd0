# A workload beside its Service and budgets, and the same mistakes in other forms. CommandCasesTest describes the keys.
- name: a Service that hides the pods until they are ready
  statefulset: &probed ["  serviceName: etcd\n", "  serviceName: etcd\n  podManagementPolicy: Parallel\n", "          env:\n", "          readinessProbe: {httpGet: {path: /readyz, port: 2379}}\n          env:\n"]
  files: &hiding {service.yaml: "apiVersion: v1\nkind: Service\nmetadata: {name: etcd}\nspec:\n  clusterIP: None\n  selector: {app: etcd}\n"}
  exit: 1
  says: ["service.yaml:4: deny: default/etcd: Service[etcd].spec.publishNotReadyAddresses: "]
- name: is fixed in the Service
  statefulset: *probed
  files: *hiding
  run: check --fix {}
  leaves: {service.yaml: ["publishNotReadyAddresses: true"]}
- name: a Service that is not in the input is unknown
  statefulset: *probed
  says: ["1 checked, 0 denied"]
  never: [cluster-cannot-form]
- name: a new selector of the Service alone
  statefulset: []
  files: {service.yaml: "{apiVersion: v1, kind: Service, metadata: {name: etcd}, spec: {clusterIP: None, selector: {app: store}}}"}
  old: {statefulset: [], files: *hiding}
  exit: 1
  says: ["does not select their pods"]
- name: a Service with an address
  statefulset: []
  files: {service.yaml: "{apiVersion: v1, kind: Service, metadata: {name: etcd}, spec: {selector: {app: etcd}}}"}
  says: ["is not headless"]
- name: a budget beside the StatefulSet
  statefulset: []
  files: {budget.yaml: &loose "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: {matchLabels: {app: etcd}}, maxUnavailable: 2}}"}
  says: ["budget.yaml:1: warn: ", "[disruption-budget]"]
- name: one of another environment, or for other pods
  in: prod
  statefulset: []
  files:
    test/budget.yaml: *loose
    prod/budget.yaml: "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: {matchLabels: {app: etcd, tier: b}}, maxUnavailable: 2}}"
  never: [disruption-budget]
- name: two budgets
  statefulset: []
  files: {a.yaml: *loose, b.yaml: "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {selector: {}, maxUnavailable: 1}}"}
  says: ["no pod that two budgets select"]
- name: a skipped release is denied once the pods' revision is known
  statefulset: [v3.6.14, v3.7.1]
  old:
    statefulset: &pending ["  volumeClaimTemplates:", "  updateStrategy: {type: OnDelete}\n  volumeClaimTemplates:", "spec:\n  replicas", "status: {replicas: 3, readyReplicas: 3, currentReplicas: 3, currentRevision: etcd-a, updateRevision: etcd-b}\nspec:\n  replicas"]
    files: {revision.yaml: &revision "{apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: etcd-a}, data: {spec: {template: {spec: {containers: [{name: etcd, image: 'quay.io/coreos/etcd:v3.5.33'}]}}}}}"}
  exit: 1
  says: ["3.7.1 is more than one minor above 3.5.33"]
- name: and going back to their release is no downgrade
  statefulset: [v3.6.14, v3.5.33]
  old: {statefulset: *pending, files: {revision.yaml: *revision}}
  never: [version-downgrade]
- name: a lower partition lets a held change through
  statefulset: ["  volumeClaimTemplates:", "  unused:", "      containers:", "      volumes: [{name: data}]\n      containers:"]
  old:
    statefulset: ["  volumeClaimTemplates:", "  updateStrategy: {rollingUpdate: {partition: 3}}\n  unused:", "      containers:", "      volumes: [{name: data}]\n      containers:", "spec:\n  replicas", "status: {replicas: 3, readyReplicas: 3}\nspec:\n  replicas"]
  exit: 1
  says: ["spec.updateStrategy: this change recreates the pods"]
- name: going back from a growth that never worked
  statefulset: &one ["replicas: 3", "replicas: 1", ",etcd-1=http://etcd-1.etcd:2380,etcd-2=http://etcd-2.etcd:2380", ""]
  old: {statefulset: ["spec:\n  replicas", "status: {replicas: 3, readyReplicas: 1, updatedReplicas: 3}\nspec:\n  replicas"]}
  says: ["the removed pods may never have joined"]
- name: Compose services on one volume
  files: {compose.yaml: "services: {a: &etcd {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['data:/d']}, b: *etcd}"}
  exit: 1
  says: ["the service a has the same data folder", "[data-at-risk]"]
- name: a health check with a shell that the image lacks
  files: {compose.yaml: "services: {a: {image: 'quay.io/coreos/etcd:v3.5.21', healthcheck: {test: etcdctl endpoint health}}}"}
  says: ['runs "/bin/sh", which this image does not have', "not blocking"]
- name: two members that force a new cluster
  files:
    a.env: "ETCD_NAME=a\nETCD_FORCE_NEW_CLUSTER=true\nETCD_INITIAL_CLUSTER=a=http://a:2380,b=http://b:2380\nETCD_INITIAL_ADVERTISE_PEER_URLS=http://a:2380\n"
    b.env: "ETCD_NAME=b\nETCD_FORCE_NEW_CLUSTER=true\nETCD_INITIAL_CLUSTER=a=http://a:2380,b=http://b:2380\nETCD_INITIAL_ADVERTISE_PEER_URLS=http://b:2380\n"
  exit: 1
  says: ["has force-new-cluster too"]
- name: a member that leaves a file's list
  files: {a.env: "ETCD_NAME=a\nETCD_INITIAL_CLUSTER=a=http://localhost:2380\n"}
  old: {files: {a.env: "ETCD_NAME=a\nETCD_INITIAL_CLUSTER=a=http://localhost:2380,b=http://b:2380\n"}}
  says: ['etcd keeps the member "b"']
- name: a unit's data under /tmp
  files: {etcd.service: "[Service]\nExecStart=/usr/bin/etcd --data-dir=/tmp/etcd\n"}
  says: ["[data-at-risk]"]
- name: kubeadm probes a port for metrics that has TLS
  files: {kubeadm.yaml: "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, kubernetesVersion: v1.33.0, etcd: {local: {extraArgs: {listen-metrics-urls: 'https://0.0.0.0:2381'}}}}"}
  exit: 1
  says: ["extraArgs[listen-metrics-urls]: kubeadm's liveness probe has no client certificate"]
- name: and follows a plain one to another port
  files: {kubeadm.yaml: "{apiVersion: kubeadm.k8s.io/v1beta3, kind: ClusterConfiguration, kubernetesVersion: v1.33.0, etcd: {local: {extraArgs: {listen-metrics-urls: 'http://0.0.0.0:9381'}}}}"}
  never: [probe-fails]
- name: the probe of RKE2 is in doubt for a file that may be k3s's
  files: {config.yaml: "etcd-arg: ['listen-metrics-urls=http://0.0.0.0:9381']"}
  says: ["only RKE2 has that probe"]
- name: a drop-in of k3s without the plus sign replaces the list
  files: {config.yaml: "etcd-arg: [election-timeout=10000]", config.yaml.d/10.yaml: "etcd-arg: [heartbeat-interval=1500]"}
  exit: 1
  says: ["config.yaml.d/10.yaml:1: deny: ", "1 checked"]
- name: two drop-ins are merged even if the main file says nothing of etcd
  files: {config.yaml: "token: a", config.yaml.d/10.yaml: "etcd-arg: [election-timeout=10000]", config.yaml.d/20.yaml: "etcd-arg+: [heartbeat-interval=1500, quota-backend-bytes=8Gi]"}
  run: check --fix --etcd-version=3.5.21 {}
  says: ["1 checked, 0 denied"]
  leaves: {config.yaml.d/20.yaml: ["quota-backend-bytes=8589934592"]}
- name: a JSON Patch for Talos
  files: &talosPatch {patch.yaml: "- op: add\n  path: /cluster/etcd/extraArgs\n  value:\n    quota-backend-bytes: 8Gi\n"}
  exit: 1
  says: ["patch.yaml:4: deny: "]
- name: is fixed where it stands
  files: *talosPatch
  run: check --fix --unsafe-fixes {}
  leaves: {patch.yaml: ['quota-backend-bytes: "8589934592"']}
- name: cipher suites beside those of Talos
  files: {patch.yaml: "cluster: {etcd: {image: 'registry.k8s.io/etcd:v3.6.12', extraArgs: {cipher-suites: TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}}}"}
  exit: 1
  says: ["ETCD_CIPHER_SUITES, which Talos sets"]
- name: TLS 1.3 beside them
  files: {patch.yaml: "{machine: {install: {image: 'installer:v1.13.9'}}, cluster: {etcd: {extraArgs: {tls-min-version: TLS1.3}}}}"}
  exit: 1
- name: TLS 1.2 at most on Talos 1.14
  files: {patch.yaml: "{machine: {install: {image: 'installer:v1.14.0'}}, cluster: {etcd: {extraArgs: {tls-max-version: TLS1.2}}}}"}
  exit: 1
- name: but not on 1.13, which also takes other gates
  files: {patch.yaml: "{machine: {install: {image: 'installer:v1.13.9'}}, cluster: {etcd: {extraArgs: {tls-max-version: TLS1.2, feature-gates: StopGRPCServiceOnDefrag=true}}}}"}
  says: ["0 denied, 0 warned"]
- name: the variables beside a folder of Bitnami's chart are still judged
  pod: ["quay.io/coreos/etcd:v3.6.5", "bitnami/etcd:3.6.4", "command: [etcd, --data-dir=/d]", "", "env: []", "env: [{name: ALLOW_NONE_AUTHENTICATION, value: 'yes'}, {name: ETCD_MAX_WALS, value: x}]", "volumeMounts: [", "volumeMounts: [{name: c, mountPath: /opt/bitnami/etcd/conf}, ", "volumes: [", "volumes: [{name: c, configMap: {name: settings}}, "]
  says: ["ETCD_MAX_WALS", "the mounted folder may have an etcd.yaml"]
- name: an operator's listener with TLS
  files: {a.yaml: "{apiVersion: operator.etcd.io/v1alpha1, kind: EtcdCluster, metadata: {name: a}, spec: {size: 3, version: v3.6.5, tls: {provider: auto}, etcdOptions: ['--listen-client-urls=https://0.0.0.0:2379']}}"}
  says: ["an operator after v0.2 serves TLS"]

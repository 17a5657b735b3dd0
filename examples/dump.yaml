# Output of kubectl get etcd -A -o yaml: one valid cluster, and one created before the webhook was installed.
apiVersion: v1
items:
- apiVersion: etcd.tkestack.io/v1alpha1
  kind: EtcdCluster
  metadata:
    creationTimestamp: "2022-03-14T09:26:53Z"
    generation: 2
    name: legacy
    namespace: prod
    resourceVersion: "48211"
    uid: 0b6f3c52-5d0e-4c0a-9a54-7c1f0e6d2a01
  spec:
    provider: TApp
    repository: quay.io/coreos/etcd
    size: 9
    version: 3.4.13
  status:
    phase: Running
- apiVersion: etcd.tkestack.io/v1alpha1
  kind: EtcdCluster
  metadata:
    creationTimestamp: "2024-05-02T11:04:10Z"
    generation: 4
    name: orders
    namespace: prod
    resourceVersion: "9120377"
    uid: 7d1c9e04-2b8a-4f6e-8c3d-5a9b1f2e4c02
  spec:
    provider: TApp
    repository: quay.io/coreos/etcd
    secure:
      tls:
        autoTLSCert:
          autoGenerateClientCert: true
          autoGeneratePeerCert: true
          autoGenerateServerCert: true
    size: 3
    template:
      persistentVolumeClaimSpec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 20Gi
    version: 3.5.33
  status:
    members:
    - id: 1.0276657743932975e+19
      name: orders-etcd-0
      role: Leader
      status: Running
      version: 3.5.33
    - id: 4361947260418173621
      name: orders-etcd-1
      role: Follower
      status: Running
      version: 3.5.33
    - id: 917402376145812904
      name: orders-etcd-2
      role: Follower
      status: Running
      version: 3.5.33
    phase: Running
kind: List
metadata:
  resourceVersion: ""

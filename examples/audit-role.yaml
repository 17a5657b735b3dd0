# The least that "etcd-admission audit -A" needs. Bind it to whoever runs the audit.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: etcd-audit
rules:
  # To find every etcd
  - apiGroups: [apps]
    resources: [statefulsets, deployments, daemonsets, replicasets]
    verbs: [list]
  - apiGroups: [""]
    resources: [pods, replicationcontrollers]
    verbs: [list]
  - apiGroups: [etcd.tkestack.io, operator.etcd.io, controlplane.cluster.x-k8s.io]
    resources: [etcdclusters, kubeadmcontrolplanes]
    verbs: [list]
  # To read its settings and see its members
  - apiGroups: [""]
    resources: [pods, persistentvolumeclaims, configmaps, services]
    verbs: [get]
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [get]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get]
  # To ask etcd itself. This opens every port of every pod, so leave it out if --status-only is enough.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [get, create]

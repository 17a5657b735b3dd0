# Serves the kind of etcd-io/etcd-operator. It has no schema of its own, so every refusal in a test is the webhook's.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: etcdclusters.operator.etcd.io}
spec:
  group: operator.etcd.io
  scope: Namespaced
  names: {kind: EtcdCluster, plural: etcdclusters}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}

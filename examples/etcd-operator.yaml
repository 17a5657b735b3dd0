# A cluster for etcd-io/etcd-operator, with two options that would keep etcd from starting.
apiVersion: operator.etcd.io/v1alpha1
kind: EtcdCluster
metadata:
  name: orders
spec:
  size: 3
  version: v3.6.14
  storageSpec:
    volumeSizeRequest: 20Gi
  etcdOptions:
    - --quota-backend-bytes=8Gi
    - --data-dir=/var/lib/etcd

# Admitted, with warnings about its version, TLS and storage. The webhook fills in provider, version and repository.
apiVersion: etcd.tkestack.io/v1alpha1
kind: EtcdCluster
metadata:
  name: scratch
spec:
  size: 3

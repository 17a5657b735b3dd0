# Admitted. The webhook fills in provider, version and repository.
apiVersion: etcd.tkestack.io/v1alpha1
kind: EtcdCluster
metadata:
  name: scratch
spec:
  size: 3

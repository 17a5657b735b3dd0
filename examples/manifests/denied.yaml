# Denied, with three faults.
apiVersion: etcd.tkestack.io/v1alpha1
kind: EtcdCluster
metadata:
  name: billing
spec:
  size: 9
  version: "3.5"
  learners: ["02"]

# kubectl create -f examples/review.yaml -o yaml
apiVersion: admission.etcd.tkestack.io/v1alpha1
kind: EtcdClusterReview
spec:
  object:
    apiVersion: etcd.tkestack.io/v1alpha1
    kind: EtcdCluster
    metadata:
      name: billing
    spec:
      size: 9

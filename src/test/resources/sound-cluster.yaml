# The object that fixtures start from. It earns no finding.
apiVersion: etcd.tkestack.io/v1alpha1
kind: EtcdCluster
metadata: {name: orders, namespace: prod}
spec:
  provider: TApp
  repository: quay.io/coreos/etcd
  size: 3
  version: 3.5.33
  secure:
    tls:
      autoTLSCert: {autoGenerateServerCert: true, autoGeneratePeerCert: true, autoGenerateClientCert: true}
  template:
    persistentVolumeClaimSpec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 20Gi}}

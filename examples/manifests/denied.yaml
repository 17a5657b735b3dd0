# Denied, with three faults.
apiVersion: etcd.tkestack.io/v1alpha1
kind: EtcdCluster
metadata:
  name: billing
spec:
  size: 9
  version: 3.5.33
  secure:
    tls:
      autoTLSCert: {autoGenerateServerCert: true, autoGeneratePeerCert: true}
  template:
    extraArgs: [quota-backend-bytes=8Gi]
    persistentVolumeClaimSpec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 20Gi}}

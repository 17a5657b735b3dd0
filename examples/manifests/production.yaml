# Admitted: three members with TLS and storage, one per node.
apiVersion: etcd.tkestack.io/v1alpha1
kind: EtcdCluster
metadata:
  name: orders
spec:
  size: 3
  version: 3.5.33
  secure:
    tls:
      autoTLSCert:
        autoGenerateServerCert: true
        autoGeneratePeerCert: true
        autoGenerateClientCert: true
  template:
    labels:
      app: orders-etcd
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels:
                app: orders-etcd
    resources:
      requests: {cpu: 500m, memory: 1.5Gi}
    persistentVolumeClaimSpec:
      accessModes: [ReadWriteOnce]
      resources:
        requests:
          storage: 20Gi

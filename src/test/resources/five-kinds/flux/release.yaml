apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kv, namespace: store}
spec:
  chart:
    spec:
      chart: etcd
      version: 2.x
      sourceRef: {kind: HelmRepository, name: charts}
  valuesFrom: [{kind: ConfigMap, name: values}]
  values:
    extraArgs:
      - --snapshot-count=5000

apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: store}
spec:
  url: http://127.0.0.1:PORT

apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: registry, namespace: argocd}
spec:
  destination: {namespace: registry}
  source:
    repoURL: https://git.example/platform.git
    targetRevision: main
    path: charts/etcd
    helm:
      valueFiles: [../../argo/production.yaml]
      parameters:
        - {name: replicas, value: "3"}

apiVersion: v1
kind: ConfigMap
metadata: {name: values, namespace: store}
data:
  values.yaml: |
    replicas: 3
    quota: "4294967296"

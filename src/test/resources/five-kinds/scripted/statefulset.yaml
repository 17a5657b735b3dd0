apiVersion: apps/v1
kind: StatefulSet
metadata: {name: locks}
spec:
  replicas: 3
  serviceName: locks
  selector:
    matchLabels: {app: locks}
  template:
    metadata:
      labels: {app: locks}
    spec:
      containers:
        - name: etcd
          image: registry.k8s.io/etcd:3.5.21-0
          command: [sh, /scripts/start.sh]
          volumeMounts: [{name: data, mountPath: /var/lib/etcd}, {name: scripts, mountPath: /scripts}]
      volumes: [{name: scripts, configMap: {name: locks}}]
  volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 20Gi}}}}]

# A sound etcd of three members, without TLS.
apiVersion: v1
kind: Service
metadata:
  name: demo
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: demo}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: demo
spec:
  replicas: 3
  serviceName: demo
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
        - name: etcd
          image: quay.io/coreos/etcd:v3.6.16
          command: [etcd]
          args:
            - --name=$(POD)
            - --data-dir=/var/lib/etcd
            - --listen-client-urls=http://0.0.0.0:2379
            - --advertise-client-urls=http://$(POD).demo:2379
            - --listen-peer-urls=http://0.0.0.0:2380
            - --initial-advertise-peer-urls=http://$(POD).demo:2380
            - --initial-cluster=demo-0=http://demo-0.demo:2380,demo-1=http://demo-1.demo:2380,demo-2=http://demo-2.demo:2380
          env:
            - name: POD
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
          readinessProbe:
            httpGet: {port: 2379, path: /readyz}
          volumeMounts:
            - {name: data, mountPath: /var/lib/etcd}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 8Gi}}

# A static Pod on etcd 3.4, with a flag that each later release drops.
apiVersion: v1
kind: Pod
metadata: {name: etcd}
spec:
  containers:
    - name: etcd
      image: quay.io/coreos/etcd:v3.4.13
      command:
        - etcd
        - --data-dir=/var/lib/etcd
        - --log-output=stderr
        - --enable-v2=false
        - --experimental-corrupt-check-time=5m
      volumeMounts: [{name: data, mountPath: /var/lib/etcd}]
  volumes: [{name: data, hostPath: {path: /var/lib/etcd}}]

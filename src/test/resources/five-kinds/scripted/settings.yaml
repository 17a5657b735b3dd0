apiVersion: v1
kind: ConfigMap
metadata: {name: locks}
data:
  start.sh: |
    for i in 0 1 2; do
      PEERS="${PEERS}${PEERS:+,}locks-$i=http://locks-$i.locks:2380"
    done
    exec etcd --name "$HOSTNAME" \
      --data-dir /var/lib/etcd/data \
      --listen-peer-urls http://0.0.0.0:2380 \
      --initial-advertise-peer-urls "http://$HOSTNAME.locks:2380" \
      --initial-cluster "$PEERS" \
      --snapshot-count 5000

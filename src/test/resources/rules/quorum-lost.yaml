- name: two of three members are down
  object: {}
  health: {0: {leader: false}, 1: {trouble: is not ready (CrashLoopBackOff)}, 2: {trouble: is not ready (CrashLoopBackOff)}}
  deny:
    - 'etcd has no quorum and takes no writes, as orders-etcd-0 has no leader, orders-etcd-1 is not ready (CrashLoopBackOff) and orders-etcd-2 is not ready (CrashLoopBackOff); bring the members back with their data, starting with kubectl -n prod describe pod orders-etcd-1; restore a snapshot only if a majority has lost its data'

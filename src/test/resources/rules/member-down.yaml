- name: one of three members is down
  object: {}
  health: {2: {trouble: is not ready (CrashLoopBackOff)}}
  warn:
    - 'orders-etcd-2 is not ready (CrashLoopBackOff), so no other member may fail; repair that before you restart or change anything else, starting with kubectl -n prod describe pod orders-etcd-2; if a member is gone for good, use etcdctl member remove'

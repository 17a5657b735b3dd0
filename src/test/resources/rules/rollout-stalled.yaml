- name: the first new pod keeps crashing
  object: {}
  health: {rollingOut: true, 2: {trouble: is not ready (CrashLoopBackOff)}}
  warn:
    - 'the rollout has not reached every pod, and waits for orders-etcd-2, which is not ready (CrashLoopBackOff); correct the template or roll it back, and then delete that pod, as the controller may not replace one that is not ready'

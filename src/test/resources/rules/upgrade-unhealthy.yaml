- name: one member is down
  stored: {spec: {version: 3.5.33}}
  object: {spec: {version: 3.6.14}}
  health: {2: {trouble: is not ready (CrashLoopBackOff)}}
  deny:
    - 'spec.version: an upgrade restarts every member, but orders-etcd-2 is not ready (CrashLoopBackOff); repair that first; etcd-admission audit says how'

- name: members without a readiness probe
  object: {}
  disruption: {way: EVICTION, unprobed: true}
  warn:
    - 'etcd has no readiness probe, so the guard counts a member as up once its container has started; add a probe that asks for /readyz, or for /health before etcd 3.5.11'
- name: members with a probe on different nodes
  object: {}
  disruption: {way: EVICTION}

- name: an eviction while another member is down
  object: {}
  disruption: {way: EVICTION, down: [2]}
  deny:
    - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-etcd-2 is down); wait until orders-etcd-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-etcd-2'
- name: an eviction while all are up
  object: {}
  disruption: {way: EVICTION}
- name: a delete, by which the operator may be restoring the cluster
  object: {}
  disruption: {way: POD_DELETE, down: [2]}
  warn:
    - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-etcd-2 is down) (not blocking, as an operator owns the workload, and may be restoring it); wait until orders-etcd-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-etcd-2'
- name: a learner that is down has no vote
  object: {spec: {size: 4, learners: ["3"]}}
  disruption: {way: EVICTION, down: [3]}

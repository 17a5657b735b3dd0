- name: the database is full
  object: {}
  health: {all: {alarm: NOSPACE}}
  deny:
    - 'the alarm NOSPACE is raised, so etcd takes no writes; delete the keys that you do not need or raise quota-backend-bytes, and then run etcdctl compact --physical 500, etcdctl defrag --cluster and etcdctl alarm disarm'

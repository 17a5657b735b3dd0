- name: the database is full
  object: {}
  health: {all: {alarm: NOSPACE}}
  deny:
    - 'the alarm NOSPACE is raised, so etcd takes no writes; if your keys alone fill it, first raise quota-backend-bytes, or delete keys and audit again; then run etcdctl compact --physical 500, etcdctl defrag --cluster and etcdctl alarm disarm'

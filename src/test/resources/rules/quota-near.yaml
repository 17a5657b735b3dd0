- name: the database has 1,800 MiB, of which 300 are in use
  object: {}
  health: {1: {mib: 1800, mibInUse: 300}}
  warn:
    - 'the database of orders-etcd-1 fills 87% of its quota of 2 GiB, and etcd stops taking writes when it is full; run etcdctl defrag on one member at a time, which frees about 1.5 GiB'

- name: one member still runs 3.5.21
  object: {}
  health: {2: {version: 3.5.21}}
  warn:
    - 'orders-etcd-2 runs with etcd 3.5.21, but the manifest says 3.5.33; upgrade them by hand, as the operator does not, or else correct the manifest'

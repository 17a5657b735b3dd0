- name: the database has 1,500 MiB
  stored: {}
  object: {spec: {template: {extraArgs: [quota-backend-bytes=1073741824]}}}
  health: {all: {mib: 1500}}
  deny:
    - 'spec.template.extraArgs[0]: the quota of 1 GiB is below the 1.5 GiB that the database of orders-etcd-0 has now, so etcd would stop taking writes; keep a higher quota, or first shrink the database with etcdctl compact and etcdctl defrag'

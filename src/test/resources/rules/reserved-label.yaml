- name: another of the operator's prefix
  object: {spec: {template: {labels: {etcdcluster.etcd.tkestack.io/other: x}}}}
- name: both
  object: {spec: {template: {labels: {etcdcluster.etcd.tkestack.io/cluster-name: x, etcdcluster.etcd.tkestack.io/voting-member: 'no way'}}}}
  warn:
    - 'spec.template.labels[etcdcluster.etcd.tkestack.io/cluster-name]: the operator overwrites this label; remove it'
    - 'spec.template.labels[etcdcluster.etcd.tkestack.io/voting-member]: the operator overwrites this label; remove it'
- name: the name of the cluster
  example: true
  object: {spec: {template: {labels: {etcdcluster.etcd.tkestack.io/cluster-name: billing}}}}
  warn:
    - 'spec.template.labels[etcdcluster.etcd.tkestack.io/cluster-name]: the operator overwrites this label; remove it'
- name: a label of your own
  example: true
  object: {spec: {template: {labels: {team: billing}}}}

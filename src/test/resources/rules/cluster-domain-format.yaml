- name: empty
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: ''}}}
- name: a domain
  example: true
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: k8s.example}}}
- name: a leading dot
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: .cluster.local}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: ".cluster.local" is not a DNS subdomain; use up to 253 of a-z, 0-9, ''-'' and ''.'', with a letter or digit at each end and dot']
- name: upper case
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: Cluster.Local}}}
- name: capitals and a final dot
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "Cluster.Local."}}}
- name: two final dots
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster.local.."}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: "cluster.local.." is not a DNS subdomain; use up to 253 of a-z, 0-9, ''-'' and ''.'', with a letter or digit at each end and dot']

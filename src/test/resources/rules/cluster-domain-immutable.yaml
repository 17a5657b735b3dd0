- name: the default is written out
  stored: {}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: cluster.local}}}
- name: another domain
  stored: {}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: k8s.example}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: the domain changes to "k8s.example", but peer URLs and certificates hold the old one; keep "cluster.local"']
- name: the annotation is removed
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: k8s.example}}}
  object: {metadata: {annotations: null}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: the domain changes to "cluster.local", but peer URLs and certificates hold the old one; keep "k8s.example"']
- name: a wrong one is repaired
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: k8s_example}}}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: k8s.example}}}
- name: only the letter case
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "Cluster.Local"}}}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster.local"}}}
- name: from a domain in capitals
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "Cluster.Local"}}}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "other.example"}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: the domain changes to "other.example", but peer URLs and certificates hold the old one; keep "Cluster.Local"']
- name: the letter case while the cluster shrinks
  stored: {}
  running: 3.5.33
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "Cluster.Local"}}, spec: {size: 1}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: the domain changes to "Cluster.Local", but peer URLs and certificates hold the old one; keep "cluster.local"']
- name: from one domain to another
  example: true
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: cluster.local}}}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: corp.example}}}
  deny:
    - 'metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: the domain changes to "corp.example", but peer URLs and certificates hold the old one; keep "cluster.local"'
- name: from an invalid domain
  example: true
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: cluster..local}}}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: cluster.local}}}

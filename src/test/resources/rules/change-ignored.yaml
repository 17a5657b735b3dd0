- name: a label of the object itself
  stored: {}
  running: 3.5.33
  object: {metadata: {labels: {a: b}}}
- name: empty labels for none
  stored: {}
  object: {spec: {template: {labels: {}}}}
- name: labels and annotations of the pods
  stored: {}
  running: 3.5.33
  object: {spec: {template: {labels: {a: b}, annotations: {c: d}}}}
  warn:
    - 'spec.template.labels: the operator applies this field only when it creates the cluster, so not even a new pod gets the change; if you need the change, create a new cluster and move the data there'
    - 'spec.template.annotations: the operator applies this field only when it creates the cluster, so not even a new pod gets the change; if you need the change, create a new cluster and move the data there'
- name: the init image
  stored: {}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/init-image: "busybox:1.36"}}}
  warn: ['metadata.annotations[etcdcluster.etcd.tkestack.io/init-image]: the operator applies this field only when it creates the cluster, so not even a new pod gets the change; if you need the change, create a new cluster and move the data there']
- name: a repaired domain
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster_local"}}}
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster.local"}}}
  warn: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: every pod''s init container keeps "cluster_local", and so do the members'' peer URLs, so a later shrink would delete pods without removing their members; if you need the change, create a new cluster and move the data there']
- name: the letter case of the domain
  stored: {}
  running: 3.5.33
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "Cluster.Local"}}}
  warn: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: every pod''s init container keeps "cluster.local", and so do the members'' peer URLs, so a later shrink would delete pods without removing their members; if you need the change, create a new cluster and move the data there']
- name: another domain, which is denied
  stored: {}
  running: 3.5.33
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "other.example"}}}
- name: a learner that has just joined
  stored: {spec: {size: 4}, status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "orders-etcd-1", role: "Follower", version: 3.5.33}, {name: "orders-etcd-2", role: "Follower", version: 3.5.33}, {name: "", role: "", version: 3.5.33}]}}
  object: {spec: {learners: ["3"]}}
  warn: ['spec.learners: member 3 may already have joined as a voter, and then stays one; see its role in the status once it has started']
- name: a learner that is yet to join
  stored: {}
  running: 3.5.33
  object: {spec: {size: 4, learners: ["3"]}}
- name: a label that is not for the pods
  example: 'This labels the EtcdCluster itself, and not its pods'
  stored: {}
  object: {metadata: {labels: {team: data}}}

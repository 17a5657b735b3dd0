- name: the namespace of a protected cluster
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
  disruption: {way: NAMESPACE_DELETE}
  deny:
    - 'the data of the protected EtcdCluster orders is at stake, as its claims go with the namespace; if you do mean to delete it, take a snapshot and remove the label admission.etcd.tkestack.io/protected from that object'
- name: the namespace of a cluster whose label is false
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "false"}}}
  disruption: {way: NAMESPACE_DELETE}

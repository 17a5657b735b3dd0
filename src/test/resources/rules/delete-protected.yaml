- name: no label
  delete: true
  object: {}
- name: 'false'
  delete: true
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: 'false'}}}
- name: protected
  delete: true
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}}
  deny: ['metadata.labels[admission.etcd.tkestack.io/protected]: this label protects the cluster from deletion; if you do mean to delete it, first remove this label']
- name: the label may be removed
  stored: {metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}}
  object: {metadata: {labels: null}}

- name: no label
  delete: true
  object: {}
- name: 'false'
  delete: true
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: 'false'}}}
- name: protected
  delete: true
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}}
  deny: ['metadata.labels[admission.etcd.tkestack.io/protected]: the cluster is protected, as deleting it deletes its volumes; if that is what you want, first remove this label']
- name: the label may be removed
  stored: {metadata: {labels: {admission.etcd.tkestack.io/protected: 'true'}}}
  object: {metadata: {labels: null}}

- name: protected
  example: true
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
- name: not protected
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "false"}}}
- name: a capital
  object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "True"}}}
  warn: ['metadata.labels[admission.etcd.tkestack.io/protected]: "True" does not protect the cluster from deletion; write true or false']
- name: an annotation
  object: {metadata: {annotations: {admission.etcd.tkestack.io/protected: "true"}}}
  warn: ['metadata.annotations[admission.etcd.tkestack.io/protected]: in this place the label does not protect the cluster from deletion; move it under metadata.labels']
- name: on the pods
  object: {spec: {template: {labels: {admission.etcd.tkestack.io/protected: "true"}}}}
  warn: ['spec.template.labels[admission.etcd.tkestack.io/protected]: in this place the label does not protect the cluster from deletion; move it under metadata.labels']

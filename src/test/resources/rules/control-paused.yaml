- name: created paused
  object: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: 'true'}}}
- name: not paused
  example: true
  object: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: 'false'}}}
- name: pausing
  stored: {}
  object: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: 'true'}}}
- name: another spelling
  object: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: 'True'}}}
  warn: ['metadata.labels[etcdcluster.etcd.tkestack.io/control-paused]: "True" does not pause the operator; write true or false']
- name: a change while paused
  stored: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: 'true'}}}
  object: {spec: {size: 5}}
  warn: ['metadata.labels[etcdcluster.etcd.tkestack.io/control-paused]: the cluster is paused, so the operator will not act on this change; remove the label when it should']
- name: a change that also resumes
  stored: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: 'true'}}}
  object: {metadata: {labels: null}, spec: {size: 5}}
- name: a label on a paused object without its defaults
  stored: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: 'true'}}, spec: {provider: null}}
  object: {metadata: {labels: {a: b}}}

- name: tke
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: tke}}}
- name: empty
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: ''}}}
- name: another
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: aws}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/loadbalancer-provider-name]: the operator has no provider "aws", and would stop managing this cluster; write tke, or remove the annotation']

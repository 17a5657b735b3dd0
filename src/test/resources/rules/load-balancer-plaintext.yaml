- name: with TLS
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: tke}}}
- name: without
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: tke}}, spec: {secure: null}}
  warn: ['metadata.annotations[etcdcluster.etcd.tkestack.io/loadbalancer-provider-name]: a load balancer would offer etcd unencrypted outside the cluster; remove the annotation, or create a new cluster with server TLS']
- name: with generated certificates
  example: true
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: tke}}, spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: true}}}}}

- name: an image
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/init-image: busybox}}}
- name: empty
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/init-image: ''}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/init-image]: Kubernetes refuses a pod with the image ""; name an image with no space around it, or remove the annotation']
- name: a trailing newline
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/init-image: "busybox\n"}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/init-image]: Kubernetes refuses a pod with the image "busybox\n"; name an image with no space around it, or remove the annotation']

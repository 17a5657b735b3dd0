- name: a bare name
  object: {spec: {repository: "etcd"}}
- name: a registry port
  object: {spec: {repository: "Mirror.example:5000/a_b/c--d.e/etcd"}}
- name: an IPv6 registry
  object: {spec: {repository: "[::1]:5000/etcd"}}
- name: a tag
  object: {spec: {repository: "mirror.example:5000/etcd:v3.5.9"}}
  deny: ['spec.repository: "mirror.example:5000/etcd:v3.5.9" must be an image name without a tag; write "mirror.example:5000/etcd"']
- name: a digest
  object: {spec: {repository: "quay.io/coreos/etcd@sha256:0a"}}
  deny: ['spec.repository: "quay.io/coreos/etcd@sha256:0a" must be an image name without a tag; write "quay.io/coreos/etcd"']
- name: a scheme
  object: {spec: {repository: "https://quay.io/coreos/etcd"}}
  deny: ['spec.repository: "https://quay.io/coreos/etcd" must be an image name without a tag; write "quay.io/coreos/etcd"']
- name: an upper-case path
  object: {spec: {repository: "quay.io/CoreOS/etcd"}}
  deny: ['spec.repository: "quay.io/CoreOS/etcd" must be an image name without a tag; write "quay.io/coreos/etcd"']
- name: a trailing slash
  object: {spec: {repository: "quay.io/coreos/etcd/"}}
  deny: ['spec.repository: "quay.io/coreos/etcd/" must be an image name without a tag; write "quay.io/coreos/etcd"']
- name: a space
  object: {spec: {repository: "quay.io/core os/etcd"}}
  deny: ['spec.repository: "quay.io/core os/etcd" must be an image name without a tag; write REGISTRY/PATH in lower case, such as quay.io/coreos/etcd']
- name: the longest name
  object: {spec: {repository: quay.io/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- name: a mirror with a port
  example: true
  object: {spec: {repository: "mirror.example:5000/etcd"}}

- name: a spec resent without its repository
  stored: {spec: {repository: "mirror.example/etcd"}}
  object: {spec: {repository: null}}
- name: both change
  stored: {}
  object: {spec: {version: 3.6.14, repository: mirror.example/etcd}}
  warn:
    - 'spec.version: existing pods keep their image, as the operator never changes it; also set the image in the TApp orders-etcd, one member at a time'
    - 'spec.repository: existing pods keep their image, as the operator never changes it; also set the image in the TApp orders-etcd, one member at a time'

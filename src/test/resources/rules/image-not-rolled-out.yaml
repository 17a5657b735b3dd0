- name: a spec resent without its repository
  stored: {spec: {repository: "mirror.example/etcd"}}
  object: {spec: {repository: null}}
- name: both change
  stored: {}
  object: {spec: {version: 3.6.14, repository: mirror.example/etcd}}
  warn:
    - 'spec.version: the operator never changes the image, not even for a new member; take a snapshot, then set the image in the TApp orders-etcd for one member at a time'
    - 'spec.repository: the operator never changes the image, not even for a new member; take a snapshot, then set the image in the TApp orders-etcd for one member at a time'
- name: without a claim
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {version: 3.6.14}}
  warn: ['spec.version: the operator never changes the image, not even for a new member; move the data to a new cluster with a claim, as a new image in the TApp would restart the members without their data']
- name: a new version alone
  example: true
  stored: {spec: {version: 3.5.30}}
  object: {spec: {version: 3.5.33}}
  warn:
    - 'spec.version: the operator never changes the image, not even for a new member; take a snapshot, then set the image in the TApp orders-etcd for one member at a time'
- name: another change
  example: true
  stored: {}
  object: {spec: {version: 3.5.33, size: 5}}

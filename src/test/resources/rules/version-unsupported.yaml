- name: a release candidate
  object: {spec: {version: 3.6.0-rc.1}}
- name: etcd 2
  object: {spec: {version: 2.3.8}}
  deny: ['spec.version: 2.3.8 is not etcd 3; use a release such as 3.5.35']
- name: etcd 4
  object: {spec: {version: 4.0.0}}
  deny: ['spec.version: 4.0.0 is not etcd 3; use a release such as 3.5.35']
- name: build metadata
  object: {spec: {version: 3.5.9+vendor}}
  deny: ['spec.version: 3.5.9+vendor cannot be an image''s tag, which has no +; write 3.5.9']
- name: a later major that is stored
  missing: []
  object: {spec: {version: 4.0.0}}
  deny: ['spec.version: 4.0.0 is not etcd 3; the version cannot go down, so restore a snapshot into a new cluster, and in its spec use a release such as 3.5.35']
- name: a release
  example: true
  object: {spec: {version: 3.5.33}}

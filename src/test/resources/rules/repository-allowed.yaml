- name: no list
  object: {spec: {repository: "any.example/etcd"}}
- name: deep below a match
  allowedRepositories: ['mirror.example/*', '*.corp.example/etcd']
  object: {spec: {repository: "mirror.example/team/etcd"}}
- name: a matching registry
  allowedRepositories: ['mirror.example/*', '*.corp.example/etcd']
  object: {spec: {repository: "eu.corp.example/etcd"}}
- name: a registry that only starts alike
  allowedRepositories: ['mirror.example/*', '*.corp.example/etcd']
  object: {spec: {repository: "mirror.example.org/etcd"}}
  deny: ['spec.repository: "mirror.example.org/etcd" is not an allowed repository; use one that matches "mirror.example/*" or "*.corp.example/etcd"']
- name: the allowed registry as a path
  allowedRepositories: ['mirror.example/*', '*.corp.example/etcd']
  object: {spec: {repository: "other.example/eu.corp.example/etcd"}}
  deny: ['spec.repository: "other.example/eu.corp.example/etcd" is not an allowed repository; use one that matches "mirror.example/*" or "*.corp.example/etcd"']
- name: absent, which is the operator's
  allowedRepositories: ['mirror.example/*', '*.corp.example/etcd']
  object: {spec: {repository: null}}
  deny: ['spec.repository: "quay.io/coreos/etcd" is not an allowed repository; use one that matches "mirror.example/*" or "*.corp.example/etcd"']

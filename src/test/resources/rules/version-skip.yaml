- name: the next minor
  stored: {}
  object: {spec: {version: 3.6.14}}
- name: one minor skipped
  stored: {}
  object: {spec: {version: 3.7.3}}
  deny: ['spec.version: 3.7.3 is more than one minor above 3.5.33, which the members run; first bring every member to 3.6.16']
- name: three skipped
  stored: {spec: {version: 3.3.27}}
  object: {spec: {version: 3.7.3}}
  deny: ['spec.version: 3.7.3 is more than one minor above 3.3.27, which the members run; first bring every member to 3.4.45, then 3.5.35, then 3.6.16']
- name: the members lag behind the spec
  stored: {status: {members: [{name: orders-etcd-0, role: Leader, version: 3.4.13}]}}
  object: {spec: {version: 3.6.16}}
  deny: ['spec.version: 3.6.16 is more than one minor above 3.4.13, which the members run; first bring every member to 3.5.35']
- name: an unchanged version
  stored: {status: {members: [{name: orders-etcd-0, role: Leader, version: 3.3.27}]}}
  object: {}
- name: an absurd minor
  stored: {}
  object: {spec: {version: 3.9223372036854775807.0}}
  deny: ['spec.version: 3.9223372036854775807.0 is more than one minor above 3.5.33, which the members run; first bring every member to 3.6.16, then 3.7.3, then 3.8, then 3.9, then 3.10, then 3.11 and so on']
- name: as many steps as are named
  stored: {}
  object: {spec: {version: 3.12.0}}
  deny: ['spec.version: 3.12.0 is more than one minor above 3.5.33, which the members run; first bring every member to 3.6.16, then 3.7.3, then 3.8, then 3.9, then 3.10, then 3.11']

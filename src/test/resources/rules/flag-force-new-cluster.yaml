- name: 'off'
  object: {spec: {template: {extraArgs: [force-new-cluster=false]}}}
- name: one member
  object: {spec: {size: 1, template: {extraArgs: [force-new-cluster]}}}
- name: three
  object: {spec: {template: {extraArgs: [force-new-cluster=]}}}
  deny: ['spec.template.extraArgs[0]: each of the 3 members would start a cluster of its own, and their data would diverge; remove force-new-cluster, or use it only while size is 1']
- name: a variable
  object: {spec: {template: {env: [{name: ETCD_FORCE_NEW_CLUSTER, value: "1"}]}}}
  deny: ['spec.template.env[0]: each of the 3 members would start a cluster of its own, and their data would diverge; remove ETCD_FORCE_NEW_CLUSTER, or use it only while size is 1']
- name: growing with it still on
  stored: {spec: {size: 1, template: {extraArgs: [force-new-cluster]}}}
  object: {spec: {size: 3}}
  deny: ['spec.template.extraArgs[0]: each of the 3 members would start a cluster of its own, and their data would diverge; remove force-new-cluster, or use it only while size is 1']

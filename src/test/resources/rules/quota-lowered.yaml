- name: a quota that rises
  stored: {}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [quota-backend-bytes=4294967296]}}}
- name: the default written out
  stored: {}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [quota-backend-bytes=2147483648]}}}
- name: a repair of a value that etcd refused
  stored: {spec: {template: {extraArgs: [quota-backend-bytes=1Gi]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [quota-backend-bytes=1073741824]}}}
- name: below the default
  stored: {}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [quota-backend-bytes=1073741824]}}}
  warn: ['spec.template.extraArgs[0]: the quota falls from 2 GiB to 1 GiB, and a database above that becomes read-only; first see with etcdctl endpoint status that every member''s database is well below it']
- name: back to the default
  stored: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: the quota falls from 8 GiB to 2 GiB, and a database above that becomes read-only; first see with etcdctl endpoint status that every member''s database is well below it']
- name: a variable without a limit is removed
  stored: {spec: {template: {env: [{name: ETCD_QUOTA_BACKEND_BYTES, value: "-1"}]}}}
  running: 3.5.33
  object: {spec: {template: {env: null}}}
  warn: ['spec.template.env: the quota falls from no limit to 2 GiB, and a database above that becomes read-only; first see with etcdctl endpoint status that every member''s database is well below it']

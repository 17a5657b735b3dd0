- name: an hour
  object: {spec: {template: {extraArgs: [auto-compaction-retention=1h]}}}
- name: a variable
  object: {spec: {template: {env: [{name: ETCD_AUTO_COMPACTION_RETENTION, value: "1"}]}}}
- name: a value from a Secret
  object: {spec: {template: {env: [{name: ETCD_AUTO_COMPACTION_RETENTION, valueFrom: {secretKeyRef: {name: s, key: k}}}]}}}
- name: not set
  object: {}
  warn: ['spec.template.extraArgs: etcd never compacts its history, so unless a client does, the database grows until it is read-only; set auto-compaction-retention to a value such as 1h']
- name: no revisions
  object: {spec: {template: {extraArgs: [auto-compaction-mode=revision, auto-compaction-retention=0]}}}
  warn: ['spec.template.extraArgs[1]: etcd never compacts its history, so unless a client does, the database grows until it is read-only; set auto-compaction-retention to a value such as 100000']

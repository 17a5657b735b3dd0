- name: a flag that stays
  object: {spec: {template: {extraArgs: [max-wals=3]}}}
- name: the newest release
  object: {spec: {version: 3.7.1, template: {extraArgs: [max-snapshots=3]}}}
- name: experimental flags on 3.6
  object: {spec: {version: 3.6.16, template: {extraArgs: [experimental-initial-corrupt-check=true, experimental-corrupt-check-time=4h]}}}
  warn:
    - 'spec.template.extraArgs[0]: etcd 3.7.3 has no flag experimental-initial-corrupt-check, and would not start; write feature-gates=InitialCorruptCheck=true, in one list with any other gates'
    - 'spec.template.extraArgs[1]: etcd 3.7.3 has no flag experimental-corrupt-check-time, and would not start; write corrupt-check-time'
- name: a variable, beside a list of gates
  object: {spec: {version: 3.6.16, template: {extraArgs: [feature-gates=InitialCorruptCheck=true], env: [{name: ETCD_EXPERIMENTAL_COMPACT_HASH_CHECK_ENABLED, value: "true"}]}}}
  warn: ['spec.template.env[0]: etcd 3.7.3 ignores ETCD_EXPERIMENTAL_COMPACT_HASH_CHECK_ENABLED, so the setting would silently stop working; remove it, and add CompactHashCheck=true to feature-gates']
- name: two flags whose gates go together
  object: {spec: {version: 3.6.16, template: {extraArgs: [experimental-enable-lease-checkpoint=true, experimental-enable-lease-checkpoint-persist=true]}}}
  warn:
    - 'spec.template.extraArgs[0]: etcd 3.7.3 has no flag experimental-enable-lease-checkpoint, and would not start; write feature-gates=LeaseCheckpoint=true, in one list with any other gates'
    - 'spec.template.extraArgs[1]: etcd 3.7.3 has no flag experimental-enable-lease-checkpoint-persist, and would not start; write feature-gates=LeaseCheckpoint=true,LeaseCheckpointPersist=true, in one list with any other gates, and drop experimental-enable-lease-checkpoint'
- name: the v2 API
  object: {spec: {template: {extraArgs: [enable-v2=true]}}}
  warn: ['spec.template.extraArgs[0]: etcd 3.6.16 has no flag enable-v2, and would not start; move any v2 keys to v3, remove it, and see that etcdutl check v2store (of 3.5.32 or a later 3.5) finds none on any member before you upgrade']
- name: a value, and a successor that comes later
  object: {spec: {version: 3.4.45, template: {extraArgs: [logger=capnslog, experimental-backend-bbolt-freelist-type=map]}}}
  warn:
    - 'spec.template.extraArgs[0]: on etcd 3.5.35, logger no longer takes "capnslog"; remove it, as etcd has dropped it and now logs only with zap'
    - 'spec.template.extraArgs[1]: etcd 3.5.35 has no flag experimental-backend-bbolt-freelist-type, and would not start; remove it just before the members get the new image, and once they run it, write backend-bbolt-freelist-type'

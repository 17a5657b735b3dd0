- name: legacy names that etcd ignores
  object: {spec: {template: {extraArgs: [v=2, snapshot]}}}
- name: a release past the table
  object: {spec: {version: 3.8.0, template: {extraArgs: [brand-new=1]}}}
- name: a typo
  object: {spec: {template: {extraArgs: [quota-backend-byte=4294967296]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.5.33 has no flag "quota-backend-byte"; write quota-backend-bytes']
- name: renamed
  object: {spec: {template: {extraArgs: [log-output=stdout, debug]}}}
  deny:
    - 'spec.template.extraArgs[0]: etcd 3.5.33 has no flag "log-output"; write log-outputs'
    - 'spec.template.extraArgs[1]: etcd 3.5.33 has no flag "debug"; write log-level=debug'
- name: no longer experimental
  object: {spec: {version: 3.7.1, template: {extraArgs: [experimental-compaction-batch-limit=1, experimental-initial-corrupt-check]}}}
  deny:
    - 'spec.template.extraArgs[0]: etcd 3.7.1 has no flag "experimental-compaction-batch-limit"; write compaction-batch-limit'
    - 'spec.template.extraArgs[1]: etcd 3.7.1 has no flag "experimental-initial-corrupt-check"; write feature-gates=InitialCorruptCheck=true, in one list with any other gates'
- name: still experimental
  object: {spec: {template: {extraArgs: [compaction-batch-limit=1, initial-corrupt-check]}}}
  deny:
    - 'spec.template.extraArgs[0]: etcd 3.5.33 has no flag "compaction-batch-limit"; write experimental-compaction-batch-limit'
    - 'spec.template.extraArgs[1]: etcd 3.5.33 has no flag "initial-corrupt-check"; write experimental-initial-corrupt-check'
- name: dropped
  object: {spec: {version: 3.6.14, template: {extraArgs: [enable-v2]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.6.14 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API']
- name: before its patch release
  object: {spec: {version: 3.5.7, template: {extraArgs: [tls-min-version=TLS1.2]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.5.7 has no flag "tls-min-version"; remove it until the members run 3.5.8 or later']
- name: in its patch release
  object: {spec: {version: 3.5.8, template: {extraArgs: [tls-min-version=TLS1.2]}}}
- name: like nothing
  object: {spec: {template: {extraArgs: [turbo]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.5.33 has no flag "turbo"; remove it, or see etcd --help']
- name: the members run an older release
  stored: {status: {members: [{name: orders-etcd-0, role: Leader, version: 3.4.13}]}}
  object: {spec: {template: {extraArgs: [enable-log-rotation=false]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.4.13 has no flag "enable-log-rotation"; remove it until the members run 3.5.0 or later']
- name: a flag that only the new version lacks
  stored: {spec: {template: {extraArgs: [enable-v2]}}}
  object: {spec: {version: 3.6.14}}
- name: a stored one moves
  stored: {spec: {template: {extraArgs: [turbo]}}}
  object: {spec: {template: {extraArgs: [logger=zap, turbo]}}}
  warn: ['spec.template.extraArgs[1]: etcd 3.5.33 has no flag "turbo" (already stored, so not blocking); remove it, or see etcd --help']
- name: switches that are off
  object: {spec: {version: 3.7.1, template: {extraArgs: [experimental-txn-mode-write-with-shared-buffer=false, debug=false]}}}
  deny:
    - 'spec.template.extraArgs[0]: etcd 3.7.1 has no flag "experimental-txn-mode-write-with-shared-buffer"; write feature-gates=TxnModeWriteWithSharedBuffer=false, in one list with any other gates'
    - 'spec.template.extraArgs[1]: etcd 3.7.1 has no flag "debug"; remove it'
- name: a tag with a build number
  object: {spec: {version: 3.5.21-0, template: {extraArgs: [snapshot-cuont=5]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.5.21 has no flag "snapshot-cuont"; write snapshot-count']
- name: a packager's tag
  object: {spec: {version: 3.6.4-debian-12-r3, template: {extraArgs: [snapshot-cuont=5]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.6.4 has no flag "snapshot-cuont"; write snapshot-count']
- name: a release candidate
  object: {spec: {version: 3.7.0-rc.0-0, template: {extraArgs: [snapshot-cuont=5]}}}
- name: a value in an entry of its own, which flag-syntax reports
  object: {spec: {template: {extraArgs: [--log-level, debug]}}}
- name: levels by package
  object: {spec: {template: {extraArgs: ['log-package-levels=etcdserver=DEBUG']}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.5.33 has no flag "log-package-levels"; remove it, as etcd now has only log-level, which sets one level for everything']
- name: a slip in both the name and the value
  object: {spec: {template: {extraArgs: [snapshot-cuont=1e4]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.5.33 has no flag "snapshot-cuont"; write snapshot-count with another value, as that flag takes a whole number from 0']
- name: a successor that is set already
  object: {spec: {version: 3.7.1, template: {extraArgs: [experimental-memory-mlock=true, memory-mlock=true]}}}
  deny: ['spec.template.extraArgs[0]: etcd 3.7.1 has no flag "experimental-memory-mlock"; remove it, as memory-mlock is already set']

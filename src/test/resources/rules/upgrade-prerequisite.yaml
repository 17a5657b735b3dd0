- name: from 3.5.32
  stored: {spec: {version: 3.5.32}}
  object: {spec: {version: 3.6.14}}
- name: from 3.5.31
  stored: {spec: {version: 3.5.31}}
  object: {spec: {version: 3.6.16}}
  warn: ['spec.version: the members run 3.5.31, but an upgrade to 3.6 should start from 3.5.32 or later; first bring every member to 3.5.35']
- name: from 3.6.11
  stored: {spec: {version: 3.6.11}}
  object: {spec: {version: 3.7.1}}
- name: members on 3.6.10
  stored: {spec: {version: 3.6.16}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.6.10}]}}
  object: {spec: {version: 3.7.3}}
  warn: ['spec.version: the members run 3.6.10, but an upgrade to 3.7 should start from 3.6.11 or later; first bring every member to 3.6.16']
- name: within 3.6
  stored: {spec: {version: 3.6.0}}
  object: {spec: {version: 3.6.14}}
- name: a flag that the new release lacks
  stored: {spec: {template: {extraArgs: [logger=zap, enable-v2]}}}
  object: {spec: {version: 3.6.14}}
  warn: ['spec.template.extraArgs[1]: etcd 3.6.14 has no flag enable-v2, and would not start; move any v2 keys to v3, remove it, and see that etcdutl check v2store (of 3.5.32 or a later 3.5) finds none on any member before you upgrade']
- name: a value that the release refuses
  stored: {spec: {version: 3.4.45, template: {extraArgs: [logger=capnslog]}}}
  running: 3.4.45
  object: {spec: {version: 3.5.33}}
  warn: ['spec.template.extraArgs[0]: on etcd 3.5.33, logger no longer takes "capnslog"; remove it, as etcd has dropped it and now logs only with zap']
- name: a variable that it ignores
  stored: {spec: {version: 3.6.14, template: {env: [{name: ETCD_EXPERIMENTAL_INITIAL_CORRUPT_CHECK, value: "true"}]}}}
  running: 3.6.14
  object: {spec: {version: 3.7.1}}
  warn: ['spec.template.env[0]: etcd 3.7.1 ignores ETCD_EXPERIMENTAL_INITIAL_CORRUPT_CHECK, so the setting would silently stop working; write ETCD_FEATURE_GATES with the value InitialCorruptCheck=true, in one list with any other gates']
- name: a variable that it starts to read
  stored: {spec: {template: {env: [{name: ETCD_LOG_FORMAT, value: "text"}]}}}
  running: 3.5.33
  object: {spec: {version: 3.6.14}}
  warn: ['spec.template.env[0]: on etcd 3.6.14, ETCD_LOG_FORMAT takes one of json, console, not "text"; use one of those']
- name: a variable beside its flag
  stored: {spec: {version: 3.3.27, template: {env: [{name: ETCD_NAME, value: "a"}]}}}
  running: 3.3.27
  object: {spec: {version: 3.4.45}}
  warn: ['spec.template.env[0]: on etcd 3.4.45, etcd exits when ETCD_NAME is set beside the flag name, which the operator sets; remove the variable']
- name: a variable of Go's that a patch release starts to read
  stored: {spec: {version: 3.5.7, template: {env: [{name: GOMEMLIMIT, value: "2Gi"}]}}}
  running: 3.5.7
  object: {spec: {version: 3.5.33}}
  warn: ['spec.template.env[0]: on etcd 3.5.33, GOMEMLIMIT takes a whole number with B, KiB, MiB, GiB or TiB, not "2Gi"; write 2GiB']
- name: a flag that is added while the upgrade waits
  stored: {spec: {version: 3.7.1}}
  running: 3.6.14
  object: {spec: {template: {extraArgs: [experimental-memory-mlock=true]}}}
  warn: ['spec.template.extraArgs[0]: etcd 3.7.1 has no flag experimental-memory-mlock, and would not start; write memory-mlock']
- name: a fault that the running release has too
  stored: {spec: {template: {extraArgs: [snapshot-count=1e4]}}}
  running: 3.5.33
  object: {spec: {version: 3.6.14}}
- name: a name that only an old Go accepts
  stored: {spec: {version: 3.4.16, template: {extraArgs: [client-cert-allowed-hostname=root]}}}
  running: 3.4.16
  object: {spec: {version: 3.5.33}}
  warn: ['spec.template.extraArgs[0]: on etcd 3.5.33, client-cert-allowed-hostname shuts out the operator, whose generated client certificate names no host, so it could neither grow nor manage the cluster; remove it']
- name: a request size that the release cannot read back
  stored: {spec: {version: 3.3.20, template: {extraArgs: [max-request-bytes=10485760]}}}
  running: 3.3.20
  object: {spec: {version: 3.4.45}}
  warn: ['spec.template.extraArgs[0]: on etcd 3.4.45, max-request-bytes allows a write that etcd 3.4.45 cannot read back from its log, after which it would not start again; use at most 9437184, which is 9 MiB and safe on every release']

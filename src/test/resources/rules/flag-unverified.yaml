- name: known flags on a newer release
  object: {spec: {version: 3.8.0, template: {extraArgs: [logger=zap]}}}
- name: variables that are no flags
  object: {spec: {template: {env: [{name: ETCD_UNSUPPORTED_ARCH, value: "arm64"}, {name: ETCDCTL_API, value: "3"}]}}}
- name: a newer minor
  object: {spec: {version: 3.8.0, template: {extraArgs: [brand-new=1, log-level=trace]}}}
  warn:
    - 'spec.template.extraArgs[0]: the flags of 3.8.0 are not known, and 3.7.3 has no "brand-new"; check that it exists, or remove it, or see etcd --help'
    - 'spec.template.extraArgs[1]: log-level takes one of debug, info, warn, warning, error, dpanic, panic, fatal, not "trace"; use one of those'
- name: a newer patch
  object: {spec: {version: 3.5.99, template: {extraArgs: [snapshot-cont=1]}}}
  warn: ['spec.template.extraArgs[0]: the flags of 3.5.99 are not known, and 3.5.35 has no "snapshot-cont"; check that it exists, or write snapshot-count']
- name: a release candidate
  object: {spec: {version: 3.6.0-rc.1, template: {extraArgs: [turbo]}}}
  warn: ['spec.template.extraArgs[0]: the flags of 3.6.0 (pre-release) are not known, and 3.6.0 has no "turbo"; check that it exists, or remove it, or see etcd --help']
- name: variables
  object: {spec: {template: {env: [{name: ETCD_SNAPSHOT_CONT, value: "1"}, {name: ETCD_log_level, value: "info"}, {name: ETCD_DEBUG, value: "1"}]}}}
  warn:
    - 'spec.template.env[0]: etcd 3.5.33 ignores the variable "ETCD_SNAPSHOT_CONT"; if it is meant for etcd, write ETCD_SNAPSHOT_COUNT'
    - 'spec.template.env[1]: etcd 3.5.33 ignores the variable "ETCD_log_level"; if it is meant for etcd, write ETCD_LOG_LEVEL'
    - 'spec.template.env[2]: etcd 3.5.33 ignores the variable "ETCD_DEBUG"; if it is meant for etcd, write ETCD_LOG_LEVEL with the value debug'
- name: a variable that has a flag
  object: {spec: {template: {env: [{name: ETCD_LOG_LEVEL, value: debug}]}}}

- name: a variable alone
  object: {spec: {template: {env: [{name: ETCD_SNAPSHOT_COUNT, value: "1"}]}}}
- name: the same value
  object: {spec: {template: {extraArgs: [snapshot-count=1], env: [{name: ETCD_SNAPSHOT_COUNT, value: "1"}]}}}
  deny: ['spec.template.env[0]: etcd exits when ETCD_SNAPSHOT_COUNT is set beside the flag snapshot-count, which spec.template.extraArgs sets; remove the variable']
- name: the operator's flags, even empty or filled in later
  object: {spec: {template: {env: [{name: ETCD_DATA_DIR}, {name: ETCD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}}}
  deny:
    - 'spec.template.env[0]: etcd exits when ETCD_DATA_DIR is set beside the flag data-dir, which the operator sets; remove the variable'
    - 'spec.template.env[1]: etcd exits when ETCD_NAME is set beside the flag name, which the operator sets; remove the variable'
- name: no data-dir without a claim
  object: {spec: {template: {persistentVolumeClaimSpec: null, env: [{name: ETCD_DATA_DIR, value: "/tmp"}]}}}
- name: '3.3 only warns'
  object: {spec: {version: 3.3.27, template: {env: [{name: ETCD_NAME, value: "a"}]}}}
- name: the version on 3.4
  object: {spec: {version: 3.4.13, template: {env: [{name: ETCD_VERSION, value: "3.4.13"}]}}}
  deny: ['spec.template.env[0]: etcd 3.4.13 reads ETCD_VERSION as its boolean flag version, and exits; remove it, as the image decides the release']
- name: the version on 3.5, which unsets it
  object: {spec: {template: {env: [{name: ETCD_VERSION, value: "3.5.33"}]}}}

- name: at the limits
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592, max-request-bytes=10485760, unsafe-no-fsync=false, data-dir=/var/lib/etcd]}}}
- name: an override that is denied anyway
  object: {spec: {template: {extraArgs: [name=a]}}}
- name: unsafe
  object: {spec: {template: {extraArgs: [unsafe-no-fsync, strict-reconfig-check=false, max-request-bytes=10485761]}}}
  warn:
    - 'spec.template.extraArgs[0]: unsafe-no-fsync loses acknowledged writes when a node fails; remove it'
    - 'spec.template.extraArgs[1]: strict-reconfig-check is off, so a change of size can lose the quorum; remove it'
    - 'spec.template.extraArgs[2]: max-request-bytes is above the 10 MiB that etcd advises; use at most 9437184, which is 9 MiB and safe on every release'
- name: a new cluster at every start
  object: {spec: {size: 1, template: {extraArgs: [force-new-cluster]}}}
  warn: ['spec.template.extraArgs[0]: force-new-cluster drops all other members at every start; remove it once the member has recovered']
- name: no quota
  object: {spec: {template: {extraArgs: [quota-backend-bytes=-1]}}}
  warn: ['spec.template.extraArgs[0]: quota-backend-bytes is negative, so nothing stops the database from filling its disk; set a size in bytes, such as 2147483648']
- name: a large quota
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934593]}}}
  warn: ['spec.template.extraArgs[0]: quota-backend-bytes is above the 8 GiB that etcd advises; use at most 8589934592']
- name: a quota above the claim
  object: {spec: {template: {extraArgs: [quota-backend-bytes=2147483648], persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}}
  warn: ['spec.template.extraArgs[0]: quota-backend-bytes is above the claim''s 1Gi, so the disk fills before etcd raises an alarm; set spec.template.persistentVolumeClaimSpec.resources.requests[storage] to 5Gi, or set quota-backend-bytes to 343932928']
- name: the default quota on kstone's claim
  object: {spec: {template: {persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}}
- name: a duplicate
  object: {spec: {template: {extraArgs: [max-wals=1, --max-wals=2]}}}
  warn: ['spec.template.extraArgs[0]: "max-wals" is set again further down, and the last wins; remove this entry']
- name: an override
  object: {spec: {template: {extraArgs: ["advertise-client-urls=https://etcd.example:2379"]}}}
  warn: ['spec.template.extraArgs[0]: advertise-client-urls overrides the operator''s own value, on every member; remove it, unless you depend on that']
- name: a variable without effect
  object: {spec: {template: {env: [{name: ETCD_VERSION, value: "3.5.33"}]}}}
  warn: ['spec.template.env[0]: ETCD_VERSION is ignored; remove it, as the image decides the release']
- name: a shadowed variable on 3.3
  object: {spec: {version: 3.3.27, template: {env: [{name: ETCD_NAME, value: "a"}]}}}
  warn: ['spec.template.env[0]: ETCD_NAME is ignored beside its flag, and stops 3.4; remove it']
- name: a negative retention
  object: {spec: {template: {extraArgs: [auto-compaction-retention=-1h]}}}
  warn: ['spec.template.extraArgs[0]: auto-compaction-retention is negative, which crashes some starts of etcd; remove the minus sign']
- name: the default quota, written as zero
  object: {spec: {template: {extraArgs: [quota-backend-bytes=0]}}}
- name: a quota the size of the claim
  object: {spec: {template: {extraArgs: [quota-backend-bytes=1073741824], persistentVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}}
- name: the largest advised request on a release that cannot read it back
  object: {spec: {version: 3.4.45, template: {extraArgs: [max-request-bytes=10485760]}}}
  warn: ['spec.template.extraArgs[0]: max-request-bytes allows a write that etcd 3.4.45 cannot read back from its log, after which it would not start again; use at most 9437184, which is 9 MiB and safe on every release']
- name: the same on a release that can
  object: {spec: {version: 3.5.5, template: {extraArgs: [max-request-bytes=10485760]}}}
- name: sizes that were meant in another unit
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8000000, max-request-bytes=1536]}}}
  warn:
    - 'spec.template.extraArgs[0]: quota-backend-bytes is only 8000000 bytes, after which etcd takes no more writes; write the size in bytes, such as 2147483648 for 2 GiB'
    - 'spec.template.extraArgs[1]: max-request-bytes is only 1536 bytes, and every larger write fails; remove it for the default of 1.5 MiB'
- name: every file of the log is kept
  object: {spec: {template: {extraArgs: [max-wals=0]}}}
  warn: ['spec.template.extraArgs[0]: max-wals is 0, so etcd keeps every file of its log until the disk is full; remove it']
- name: one address for one pod
  object: {spec: {size: 1, template: {extraArgs: ['listen-metrics-urls=http://192.0.2.10:2381']}}}
  warn: ['spec.template.extraArgs[0]: listen-metrics-urls listens on 192.0.2.10, and etcd exits if its pod gets another address; use 0.0.0.0 for all interfaces']
- name: a stored cluster without a claim
  running: 3.5.33
  missing: []
  object: {spec: {template: {extraArgs: [unsafe-no-fsync=true], persistentVolumeClaimSpec: null}}}
  warn: ['spec.template.extraArgs[0]: unsafe-no-fsync loses acknowledged writes when a node fails; changing this would recreate the pods, which hold the only copy of the data, so restore a snapshot into a new cluster, and in its spec remove it']
- name: a stored folder of the data
  running: 3.5.33
  missing: []
  object: {spec: {template: {extraArgs: [data-dir=/var/lib/etcd/data]}}}
  warn: ['spec.template.extraArgs[0]: data-dir overrides the operator''s own value, on every member; the folder cannot change once members use it, so restore a snapshot into a new cluster, and in its spec remove it, unless you depend on that']
- name: a folder from a ConfigMap
  stored: {}
  running: 3.5.33
  object: {spec: {template: {env: [{name: ETCD_WAL_DIR, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}}}
  warn: ['spec.template.env[0]: ETCD_WAL_DIR has a value that only the pod knows, and the data is lost if it leaves the volume or changes; see that it stays the same folder under /var/lib/etcd']
- name: such a folder is removed
  stored: {spec: {template: {env: [{name: ETCD_WAL_DIR, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}}}
  running: 3.5.33
  object: {spec: {template: {env: null}}}
  warn: ['spec.template.env: wal-dir had a value that only the pod knew, so this change may move the data; see that the members have their data where it now points']

- name: folders on the volume
  object: {spec: {template: {extraArgs: [data-dir=/var/lib/etcd/data, wal-dir=/var/lib/etcd/wal]}}}
- name: no claim
  object: {spec: {template: {persistentVolumeClaimSpec: null, extraArgs: [data-dir=/tmp]}}}
- name: only alike
  object: {spec: {template: {extraArgs: [data-dir=/var/lib/etcd2, wal-dir=/var/lib/etcd/../wal]}}}
  deny:
    - 'spec.template.extraArgs[0]: "/var/lib/etcd2" is outside the volume, so its data is lost with the pod; remove data-dir, or use a folder under /var/lib/etcd'
    - 'spec.template.extraArgs[1]: "/var/lib/etcd/../wal" is outside the volume, so its data is lost with the pod; remove wal-dir, or use a folder under /var/lib/etcd'
- name: relative
  object: {spec: {template: {extraArgs: [data-dir=data]}}}
  deny: ['spec.template.extraArgs[0]: "data" is relative, so with some images it is outside the volume; remove data-dir, or use a folder under /var/lib/etcd']
- name: a variable
  object: {spec: {template: {env: [{name: ETCD_WAL_DIR, value: "/wal"}]}}}
  deny: ['spec.template.env[0]: "/wal" is outside the volume, so its data is lost with the pod; remove ETCD_WAL_DIR, or use a folder under /var/lib/etcd']
- name: the same folders in other words
  stored: {}
  object: {spec: {template: {extraArgs: [data-dir=/var/lib//etcd/, wal-dir=/var/lib/etcd/./member/wal]}}}
- name: moved
  stored: {}
  object: {spec: {template: {extraArgs: [data-dir=/var/lib/etcd/data]}}}
  deny: ['spec.template.extraArgs[0]: data-dir moves to "/var/lib/etcd/data", where members would not find their data; keep "/var/lib/etcd"']
- name: removed
  stored: {spec: {template: {extraArgs: [wal-dir=/var/lib/etcd/wal]}}}
  object: {spec: {template: {extraArgs: null}}}
  deny: ['spec.template.extraArgs: wal-dir moves to "/var/lib/etcd/member/wal", where members would not find their data; keep "/var/lib/etcd/wal"']
- name: repaired before any member ran
  stored: {spec: {template: {extraArgs: [data-dir=/data]}}}
  object: {spec: {template: {extraArgs: null}}}
- name: moved from under running members
  stored: {spec: {template: {extraArgs: [data-dir=/data]}}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.5.33}]}}
  object: {spec: {template: {extraArgs: null}}}
  deny: ['spec.template.extraArgs: data-dir moves to "/var/lib/etcd", where members would not find their data; keep "/data"']
- name: a stored fault stays
  stored: {spec: {template: {extraArgs: [data-dir=/data]}}}
  object: {}
  warn: ['spec.template.extraArgs[0]: "/data" is outside the volume, so its data is lost with the pod (already stored, so not blocking); remove data-dir, or use a folder under /var/lib/etcd']
- name: a log folder that held the data folder is repaired
  stored: {spec: {template: {extraArgs: [wal-dir=/var/lib/etcd]}}}
  object: {spec: {template: {extraArgs: null}}}
- name: a stored fault under running members
  stored: {spec: {template: {extraArgs: [data-dir=/data]}}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.5.33}]}}
  object: {}
  warn: ['spec.template.extraArgs[0]: "/data" is outside the volume, so its data is lost with the pod (already stored, so not blocking); before any pod restarts, take a snapshot and restore it into a new cluster']
- name: the log moves by a variable
  stored: {}
  object: {spec: {template: {env: [{name: ETCD_WAL_DIR, value: /var/lib/etcd/wal}]}}}
  deny: ['spec.template.env[0]: wal-dir moves to "/var/lib/etcd/wal", where members would not find their data; keep "/var/lib/etcd/member/wal"']
- name: one relative folder replaces another
  stored: {spec: {template: {extraArgs: [data-dir=old]}}}
  object: {spec: {template: {extraArgs: [data-dir=new]}}}
  deny: ['spec.template.extraArgs[0]: "new" is relative, so with some images it is outside the volume; remove data-dir, or use a folder under /var/lib/etcd']
- name: through a variable
  object: {spec: {template: {extraArgs: ['data-dir=$(D)'], env: [{name: D, value: "/tmp/x"}]}}}
  deny: ['spec.template.extraArgs[0]: "/tmp/x" is outside the volume, so its data is lost with the pod; remove data-dir, or use a folder under /var/lib/etcd']
- name: with the pod's name
  object: {spec: {template: {extraArgs: ['data-dir=/tmp/$(POD)'], env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}}}
  deny: ['spec.template.extraArgs[0]: "/tmp/orders-etcd-0" is outside the volume, so its data is lost with the pod; remove data-dir, or use a folder under /var/lib/etcd']
- name: a variable that moves the data
  stored: {spec: {template: {extraArgs: ['data-dir=$(D)'], env: [{name: D, value: "/var/lib/etcd/a"}]}}}
  running: 3.5.33
  object: {spec: {template: {env: [{name: D, value: "/var/lib/etcd/b"}]}}}
  deny: ['spec.template.extraArgs[0]: data-dir moves to "/var/lib/etcd/b", where members would not find their data; keep "/var/lib/etcd/a"']
- name: a log that held the data is taken out
  stored: {spec: {template: {extraArgs: [wal-dir=/var/lib/etcd]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
- name: no value
  object: {spec: {template: {extraArgs: [data-dir]}}}
  deny: ['spec.template.extraArgs[0]: data-dir has no value, so it names no folder on the volume; remove data-dir, or use a folder under /var/lib/etcd']
- name: a variable for the log becomes empty
  stored: {spec: {template: {extraArgs: ['wal-dir=$(W)'], env: [{name: W, value: "/var/lib/etcd/wal"}]}}}
  running: 3.5.33
  object: {spec: {template: {env: [{name: W, value: ""}]}}}
  deny: ['spec.template.extraArgs[0]: wal-dir moves to "/var/lib/etcd/member/wal", where members would not find their data; keep "/var/lib/etcd/wal"']
- name: a folder named after the pod's address
  object: {spec: {template: {extraArgs: ['wal-dir=/var/lib/etcd/$(POD_IP)'], env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]}}}
  deny: ['spec.template.extraArgs[0]: wal-dir depends on an address, so a new pod would not find its data; remove this setting']
- name: a log in the folder of the database
  object: {spec: {template: {extraArgs: [wal-dir=/var/lib/etcd/member/snap]}}}
  deny: ['spec.template.extraArgs[0]: wal-dir is the folder of the database, which etcd deletes to create its log; remove this setting']

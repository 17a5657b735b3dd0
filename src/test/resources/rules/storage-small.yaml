- name: the default quota on the least that has room
  object: {spec: {template: {persistentVolumeClaimSpec: {resources: {requests: {storage: 5Gi}}}}}}
- name: the largest advised quota on 17Gi
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592], persistentVolumeClaimSpec: {resources: {requests: {storage: 17Gi}}}}}}
- name: a quota above the claim, which flag-risky reports
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592], persistentVolumeClaimSpec: {resources: {requests: {storage: 4Gi}}}}}}
- name: the default quota on 4Gi
  object: {spec: {template: {persistentVolumeClaimSpec: {resources: {requests: {storage: 4Gi}}}}}}
  warn: ['spec.template.persistentVolumeClaimSpec.resources.requests[storage]: the default quota of 2 GiB, a second copy during defragmentation and 367 MiB of log need 4.4 GiB, but the volume has 4Gi; set spec.template.persistentVolumeClaimSpec.resources.requests[storage] to 5Gi, or set quota-backend-bytes to 1954545664']
- name: a quota that fills the claim
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592], persistentVolumeClaimSpec: {resources: {requests: {storage: 8Gi}}}}}}
  warn: ['spec.template.extraArgs[0]: the quota of 8 GiB, a second copy during defragmentation and 367 MiB of log need 16.4 GiB, but the volume has 8Gi; set spec.template.persistentVolumeClaimSpec.resources.requests[storage] to 17Gi, or set quota-backend-bytes to 4102029312']
- name: a variable that raises the quota of a stored cluster
  stored: {}
  running: 3.5.33
  object: {spec: {template: {env: [{name: ETCD_QUOTA_BACKEND_BYTES, value: "17179869184"}]}}}
  warn: ['spec.template.env[0]: the quota of 16 GiB, a second copy during defragmentation and 367 MiB of log need 32.4 GiB, but the volume has 20Gi; grow each member''s PersistentVolumeClaim to 33Gi, or set quota-backend-bytes to 10544480256 if the database is smaller than that']
- name: many files of the log
  object: {spec: {template: {extraArgs: [max-wals=128], persistentVolumeClaimSpec: {resources: {requests: {storage: 5Gi}}}}}}
  warn: ['spec.template.extraArgs[0]: the default quota of 2 GiB, a second copy during defragmentation and 7.7 GiB of log need 11.7 GiB, but the volume has 5Gi; set spec.template.persistentVolumeClaimSpec.resources.requests[storage] to 12Gi, or set max-wals to 5']
- name: less than the first files of the log
  object: {spec: {template: {persistentVolumeClaimSpec: {resources: {requests: {storage: 50Mi}}}}}}
  warn: ['spec.template.persistentVolumeClaimSpec.resources.requests[storage]: "50Mi" is less than the 128 MB that etcd sets aside for its log as it starts; set spec.template.persistentVolumeClaimSpec.resources.requests[storage] to 5Gi']
- name: half a byte
  object: {spec: {template: {persistentVolumeClaimSpec: {resources: {requests: {storage: 500m}}}}}}
  warn: ['spec.template.persistentVolumeClaimSpec.resources.requests[storage]: "500m", where m means thousandths of a byte, is less than the 128 MB that etcd sets aside for its log as it starts; set spec.template.persistentVolumeClaimSpec.resources.requests[storage] to 5Gi']
- name: ephemeral storage in place of a claim
  object: {spec: {template: {resources: {limits: {ephemeral-storage: 1Gi}}, persistentVolumeClaimSpec: null}}}
  warn: ['spec.template.resources.limits[ephemeral-storage]: the default quota of 2 GiB, a second copy during defragmentation and 367 MiB of log need 4.4 GiB, but the volume has 1Gi; set spec.template.resources.limits[ephemeral-storage] to 5Gi, or set quota-backend-bytes to 343932928']
- name: half a byte with a quota that is not known
  object: {spec: {template: {env: [{name: ETCD_QUOTA_BACKEND_BYTES, valueFrom: {configMapKeyRef: {name: a, key: b}}}], persistentVolumeClaimSpec: {resources: {requests: {storage: 512m}}}}}}
  warn: ['spec.template.persistentVolumeClaimSpec.resources.requests[storage]: "512m", where m means thousandths of a byte, is less than the 128 MB that etcd sets aside for its log as it starts; set spec.template.persistentVolumeClaimSpec.resources.requests[storage] to 5Gi']

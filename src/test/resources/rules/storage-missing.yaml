- name: an update
  stored: {spec: {template: null}}
  object: {spec: {size: 5}}
- name: no claim
  object: {spec: {template: null}}
  warn: ['spec.template.persistentVolumeClaimSpec: there is no volume, so a member''s data is lost with its pod; add one now, as it cannot be added later']
- name: a stored cluster
  missing: []
  object: {spec: {template: {persistentVolumeClaimSpec: null}}}
  warn: ['spec.template.persistentVolumeClaimSpec: there is no volume, so a member''s data is lost with its pod; a volume cannot be added later, so restore a snapshot into a new cluster, and in its spec add one']
- name: a claim
  example: true
  object: {spec: {template: {persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}}}}

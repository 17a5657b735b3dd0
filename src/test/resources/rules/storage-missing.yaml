- name: an update
  stored: {spec: {template: null}}
  object: {spec: {size: 5}}
- name: no claim
  object: {spec: {template: null}}
  warn: ['spec.template.persistentVolumeClaimSpec: without a claim, a member''s data dies with its pod; add one now, as it cannot be added later']
- name: a stored cluster
  missing: []
  object: {spec: {template: {persistentVolumeClaimSpec: null}}}
  warn: ['spec.template.persistentVolumeClaimSpec: without a claim, a member''s data dies with its pod; a claim cannot be added later, so restore a snapshot into a new cluster, and in its spec add one']

- name: an update
  stored: {spec: {template: null}}
  object: {spec: {size: 5}}
- name: no claim
  object: {spec: {template: null}}
  warn: ['spec.template.persistentVolumeClaimSpec: without a claim, a member''s data dies with its pod; add one now, as it cannot be added later']
- name: a stored cluster
  missing: []
  object: {spec: {template: {persistentVolumeClaimSpec: null}}}
  warn: ['spec.template.persistentVolumeClaimSpec: without a claim, a member''s data dies with its pod; a claim cannot be added later, so move the data to a new cluster, and there add one']

- name: an update
  stored: {spec: {template: null}}
  object: {spec: {size: 5}}
- name: no claim
  object: {spec: {template: null}}
  warn: ['spec.template.persistentVolumeClaimSpec: without a claim, a member''s data dies with its pod; add one now, as it cannot be added later']

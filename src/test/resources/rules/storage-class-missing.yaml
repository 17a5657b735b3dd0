- name: a class that exists
  missing: []
  object: &fast {spec: {template: {persistentVolumeClaimSpec: {storageClassName: fast}}}}
- name: the empty name, which asks for no class
  missing: [""]
  object: {spec: {template: {persistentVolumeClaimSpec: {storageClassName: ""}}}}
- name: a class that does not
  missing: [fast]
  object: *fast
  warn: ['spec.template.persistentVolumeClaimSpec.storageClassName: StorageClass "fast" does not exist; create it, or a volume of that class for each new member']

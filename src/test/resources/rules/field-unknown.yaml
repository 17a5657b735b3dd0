- name: any key of a map, and other keys outside spec
  object: {extra: 1, metadata: {extra: 1}, status: {extra: 1}, spec: {template: {labels: {sise: a}, resources: {limits: {example.com/gpu: 1}}}}}
- name: fields inside a value of the wrong type
  object: {spec: {size: {sise: 3}, template: {env: {nmae: a}, labels: [{a: b}]}}}
- name: near misses, in our types and in those of Kubernetes
  object: {spec: {sise: 3, secure: {tls: {autoTlsCert: {anything: 1}}}, template: {env: [{name: A}, {name: B, vaule: b}]}}}
  deny:
    - 'spec.sise: there is no such field; write size'
    - 'spec.secure.tls.autoTlsCert: there is no such field; write autoTLSCert'
    - 'spec.template.env[1].vaule: there is no such field; write value'
- name: indented too little and too much
  object: {spec: {extraArgs: [], template: {clientPort: 2379, resources: {storageClassName: fast}}}}
  deny:
    - 'spec.extraArgs: there is no such field; move it under spec.template'
    - 'spec.template.clientPort: there is no such field; move it under spec'
    - 'spec.template.resources.storageClassName: there is no such field; move it under spec.template.persistentVolumeClaimSpec'
- name: not indented at all
  object: {template: {extraArgs: []}, size: 5}
  deny:
    - 'template: there is no such field; move it under spec'
    - 'size: there is no such field; move it under spec'
- name: like no field
  object: {spec: {"replicas\n": 3, template: {affinity: {additionalProperties: {}}}}}
  deny:
    - 'spec.replicas\n: there is no such field; remove it'
    - 'spec.template.affinity.additionalProperties: there is no such field; remove it'
- name: one that the stored object has, as under a newer CRD
  stored: {spec: {backup: hourly}}
  object: {spec: {backup: daily, restore: true}}
  deny: ['spec.restore: there is no such field; remove it']
  warn: ['spec.backup: there is no such field (already stored, so not blocking); remove it']

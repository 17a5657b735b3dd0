- name: an empty list
  object: {spec: {template: {topologySpreadConstraints: []}}}
- name: spread constraints
  object: {spec: {template: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]}}}
  warn: ['spec.template.topologySpreadConstraints: these constraints never reach a pod, and they make the operator rewrite its TApp endlessly; remove them, and spread the members with podAntiAffinity']
- name: the same on a cluster that cannot take an affinity
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]}}}
  warn: ['spec.template.topologySpreadConstraints: these constraints never reach a pod, and they make the operator rewrite its TApp endlessly; remove them']
- name: newer fields of a term
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}, namespaceSelector: {}, matchLabelKeys: [a]}]}}}}}
  warn:
    - 'spec.template.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].matchLabelKeys: the operator or its TApp controller is too old for this field, and drops it; remove it'
    - 'spec.template.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].namespaceSelector: the operator or its TApp controller is too old for this field, and drops it; remove it'
- name: a newer field of the claim
  object: {spec: {template: {persistentVolumeClaimSpec: {volumeAttributesClassName: fast}}}}
  warn: ['spec.template.persistentVolumeClaimSpec.volumeAttributesClassName: the operator or its TApp controller is too old for this field, and drops it; remove it']
- name: anti-affinity in their place
  example: true
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {etcdcluster.etcd.tkestack.io/cluster-name: orders}}}]}}}}}

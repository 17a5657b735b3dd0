- name: free text in annotations, and newer fields that the operator drops
  object: {spec: {template: {annotations: {Note: 'any: text!'}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, minDomains: 0}]}}}
- name: labels
  object: {spec: {template: {labels: {'a b': x, team: 'data & ops'}}}}
  deny:
    - 'spec.template.labels[a b]: "a b" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
    - 'spec.template.labels[team]: "data & ops" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit'
- name: annotations
  object: {spec: {template: {annotations: {a/b/c: x, seccomp.security.alpha.kubernetes.io/pod: localhost/../a}}}}
  deny:
    - 'spec.template.annotations[a/b/c]: "a/b/c" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
    - 'spec.template.annotations[seccomp.security.alpha.kubernetes.io/pod]: Kubernetes refuses "localhost/../a" here; use runtime/default, unconfined or localhost/ and a path below it'
- name: env
  object: {spec: {template: {env: [{name: A=1}, {name: B, value: x, valueFrom: {fieldRef: {fieldPath: status.podIp}}}, {name: C, valueFrom: {secretKeyRef: {name: s}}}, {name: D, valueFrom: {}}]}}}
  deny:
    - 'spec.template.env[0].name: "A=1" cannot name a variable; write a name in printable ASCII without ''='', and put the value under value'
    - 'spec.template.env[1].valueFrom: is set beside value; remove one of the two'
    - 'spec.template.env[1].valueFrom.fieldRef.fieldPath: "status.podIp" is not supported; write status.podIP'
    - 'spec.template.env[2].valueFrom.secretKeyRef.key: is empty, but must be a key of a ConfigMap or Secret; use up to 253 letters, digits, ''-'', ''_'' and ''.'', not starting with ''..'''
    - 'spec.template.env[3].valueFrom: has 0 sources that the operator knows; give one of fieldRef, resourceFieldRef, configMapKeyRef and secretKeyRef'
- name: a divisor of one with an exponent
  object: {spec: {template: {env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: '1e0'}}}]}}}
  deny: ['spec.template.env[0].valueFrom.resourceFieldRef.divisor: "1e0" is not a unit of that resource; use 1 or 1m']
- name: tolerations
  object: {spec: {template: {tolerations: [{key: a, operator: Exists, value: b}, {value: b}, {key: a, effect: NoSchedule, tolerationSeconds: 5}, {key: a, operator: exists}]}}}
  deny:
    - 'spec.template.tolerations[0].value: is set, but Exists takes none; remove it, or use Equal'
    - 'spec.template.tolerations[1].key: is required; add one, or use the operator Exists'
    - 'spec.template.tolerations[2].tolerationSeconds: goes only with the effect NoExecute; remove it, or use that effect'
    - 'spec.template.tolerations[3].operator: "exists" is not supported; write Exists'
- name: spread
  object: {spec: {template: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}, {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}, {}]}}}
  deny:
    - 'spec.template.topologySpreadConstraints[1]: repeats an earlier constraint''s topologyKey and whenUnsatisfiable; keep one of them'
    - 'spec.template.topologySpreadConstraints[2].maxSkew: is required; use 1 or more'
    - 'spec.template.topologySpreadConstraints[2].whenUnsatisfiable: is required; use DoNotSchedule or ScheduleAnyway'
    - 'spec.template.topologySpreadConstraints[2].topologyKey: is required; name a node label, such as kubernetes.io/hostname'
- name: affinity
  object: {spec: {template: {affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 101, podAffinityTerm: {topologyKey: zone, labelSelector: {matchExpressions: [{key: a, operator: In}]}}}]}}}}}
  deny:
    - 'spec.template.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight: 101 is out of range; use 1 to 100'
    - 'spec.template.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].podAffinityTerm.labelSelector.matchExpressions[0].values: operator In needs values; add one, or use Exists or DoesNotExist'
- name: a stored fault moves down its list, and a second is new
  stored: {spec: {template: {env: [{name: A=1}]}}}
  object: {spec: {template: {env: [{name: A}, {name: A=1}, {name: B=1}]}}}
  deny: ['spec.template.env[2].name: "B=1" cannot name a variable; write a name in printable ASCII without ''='', and put the value under value']
  warn: ['spec.template.env[1].name: "A=1" cannot name a variable (already stored, so not blocking); write a name in printable ASCII without ''='', and put the value under value']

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
    - 'spec.template.tolerations[0].value: is set, but the operator Exists takes no value; remove it, or use Equal'
    - 'spec.template.tolerations[1].key: is required; add one, or use the operator Exists'
    - 'spec.template.tolerations[2].tolerationSeconds: is only allowed with the effect NoExecute; remove it, or use that effect'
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
- name: node affinity without a term
  object: {spec: {template: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: []}}}}}}
  deny: ['spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: has no term; add one, or remove requiredDuringSchedulingIgnoredDuringExecution']
- name: a sound node affinity
  object: {spec: {template: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: cores, operator: Gt, values: ["4"]}], matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]}]}}}}}}
- name: faults in a node's expressions
  object: {spec: {template: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a b, operator: Exists}, {key: cores, operator: Gt}, {key: zone, operator: In}, {key: zone, operator: Is}, {key: zone, operator: In, values: [a b]}]}]}}}}}}
  deny:
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[0].key: "a b" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[1].values: has 0 values, but Gt takes one here; give exactly one'
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[2].values: operator In needs values; add one, or use Exists or DoesNotExist'
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[3].operator: "Is" is not supported; write In'
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchExpressions[4].values[0]: "a b" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit'
- name: faults in a node's fields
  object: {spec: {template: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: spec.name, operator: In, values: [a]}, {key: metadata.name, operator: In, values: [a, b]}, {key: metadata.name, operator: Exists}, {key: metadata.name, operator: In, values: [A]}]}]}}}}}}
  deny:
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[0].key: "spec.name" is not supported; use metadata.name'
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[1].values: has 2 values, but In takes one here; give exactly one'
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[2].operator: "Exists" is not supported; use In or NotIn'
    - 'spec.template.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[3].values[0]: "A" is not a DNS subdomain; write "a"'
- name: a preferred node may have any value, but not any key or weight
  object: {spec: {template: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: zone, operator: In, values: [a b]}]}}, {weight: 100, preference: {matchExpressions: [{key: a b, operator: Exists}]}}, {weight: 0}]}}}}}
  deny:
    - 'spec.template.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[1].preference.matchExpressions[0].key: "a b" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
    - 'spec.template.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[2].weight: 0 is out of range; use 1 to 100'
- name: faults in a required pod affinity
  object: {spec: {template: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{namespaces: [Prod]}, {topologyKey: a b, namespaceSelector: {matchLabels: {team: a b}}}]}}}}}
  deny:
    - 'spec.template.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].namespaces[0]: "Prod" is not a DNS label; write "prod"'
    - 'spec.template.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey: is required; name a node label, such as kubernetes.io/hostname'
    - 'spec.template.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[1].namespaceSelector.matchLabels[team]: "a b" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit'
    - 'spec.template.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[1].topologyKey: "a b" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
- name: faults in the selector of a spread
  object: {spec: {template: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchExpressions: [{key: a b, operator: In, values: [c d]}, {key: a, operator: Is, values: [b]}]}}]}}}
  deny:
    - 'spec.template.topologySpreadConstraints[0].labelSelector.matchExpressions[0].key: "a b" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
    - 'spec.template.topologySpreadConstraints[0].labelSelector.matchExpressions[0].values[0]: "c d" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit'
    - 'spec.template.topologySpreadConstraints[0].labelSelector.matchExpressions[1].operator: "Is" is not supported; write In'
- name: a toleration's key and value
  object: {spec: {template: {tolerations: [{key: a b, operator: Exists}, {key: a, operator: Equal, value: b c}]}}}
  deny:
    - 'spec.template.tolerations[0].key: "a b" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
    - 'spec.template.tolerations[1].value: "b c" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit'
- name: annotations that Kubernetes reads and takes
  object: {spec: {template: {annotations: {controller.kubernetes.io/pod-deletion-cost: "-2147483648", seccomp.security.alpha.kubernetes.io/pod: localhost/etcd.json, container.apparmor.security.beta.kubernetes.io/etcd: runtime/default}}}}
- name: annotations that Kubernetes reads and refuses
  object: {spec: {template: {annotations: {kubernetes.io/config.mirror: a, controller.kubernetes.io/pod-deletion-cost: "2147483648", seccomp.security.alpha.kubernetes.io/pod: strict, container.apparmor.security.beta.kubernetes.io/etcd: docker/default}}}}
  deny:
    - 'spec.template.annotations[controller.kubernetes.io/pod-deletion-cost]: Kubernetes refuses "2147483648" here; write a 32-bit integer'
    - 'spec.template.annotations[seccomp.security.alpha.kubernetes.io/pod]: Kubernetes refuses "strict" here; use runtime/default, unconfined or localhost/ and a path below it'
    - 'spec.template.annotations[container.apparmor.security.beta.kubernetes.io/etcd]: Kubernetes refuses "docker/default" here; use runtime/default, unconfined or localhost/ and a path below it'
    - 'spec.template.annotations[kubernetes.io/config.mirror]: Kubernetes refuses "a" here; remove it, as it marks a kubelet''s own pods'
- name: a deletion cost with a sign, and a profile that leaves its folder
  object: {spec: {template: {annotations: {controller.kubernetes.io/pod-deletion-cost: "+1", seccomp.security.alpha.kubernetes.io/pod: localhost/../etcd.json}}}}
  deny:
    - 'spec.template.annotations[controller.kubernetes.io/pod-deletion-cost]: Kubernetes refuses "+1" here; write a 32-bit integer'
    - 'spec.template.annotations[seccomp.security.alpha.kubernetes.io/pod]: Kubernetes refuses "localhost/../etcd.json" here; use runtime/default, unconfined or localhost/ and a path below it'
- name: the name of a ConfigMap
  object: {spec: {template: {env: [{name: A, valueFrom: {configMapKeyRef: {name: Settings, key: a}}}]}}}
  deny: ['spec.template.env[0].valueFrom.configMapKeyRef.name: "Settings" is not a DNS subdomain; write "settings"']
- name: upper case in a key's prefix suits annotations alone
  object: {spec: {template: {env: [{name: A, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['Example.com/a']"}}}, {name: B, valueFrom: {fieldRef: {fieldPath: "metadata.labels['Example.com/a']"}}}, {name: C, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['a b']"}}}]}}}
  deny:
    - 'spec.template.env[1].valueFrom.fieldRef.fieldPath: "Example.com/a" is not a valid key; write "example.com/a"'
    - 'spec.template.env[2].valueFrom.fieldRef.fieldPath: "a b" is not a valid key; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit, after an optional DNS prefix and ''/'''
- name: units of resources
  object: {spec: {template: {env: [{name: V0, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}, {name: V1, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}, {name: V2, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1k}}}, {name: V3, valueFrom: {resourceFieldRef: {resource: limits.hugepages-2Mi, divisor: "0"}}}, {name: V4, valueFrom: {resourceFieldRef: {resource: requests.hugepages-2Mi, divisor: 1Gi}}}]}}}
- name: divisors that are no units
  object: {spec: {template: {env: [{name: V0, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1k}}}, {name: V1, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 2Mi}}}, {name: V2, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: "1e3"}}}, {name: V3, valueFrom: {resourceFieldRef: {resource: limits.gpu, divisor: 2}}}]}}}
  deny:
    - 'spec.template.env[0].valueFrom.resourceFieldRef.divisor: "1k" is not a unit of that resource; use 1 or 1m'
    - 'spec.template.env[1].valueFrom.resourceFieldRef.divisor: "2Mi" is not a unit of that resource; use 1, or one unit such as 1M or 1Mi'
    - 'spec.template.env[2].valueFrom.resourceFieldRef.divisor: "1e3" is not a unit of that resource; use 1, or one unit such as 1M or 1Mi'
    - 'spec.template.env[3].valueFrom.resourceFieldRef.resource: "limits.gpu" is not supported; write limits.cpu'
- name: the ends of printable ASCII in a name
  object: {spec: {template: {env: [{name: " ~"}, {name: "A\tB"}, {name: "A\x7fB"}]}}}
  deny:
    - 'spec.template.env[1].name: "A\tB" cannot name a variable; write a name in printable ASCII without ''='', and put the value under value'
    - 'spec.template.env[2].name: "A\u007fB" cannot name a variable; write a name in printable ASCII without ''='', and put the value under value'

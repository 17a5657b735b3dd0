- name: nulls and unknown fields
  object: {spec: {Size: "x", backup: [1, {a: null}], template: {extraArgs: [null], env: [null]}}}
- name: quantities as numbers
  object: {spec: {template: {resources: {requests: {cpu: 0.5, memory: 1073741824}}}}}
- name: a bare suffix, which Kubernetes reads as zero
  object: {spec: {template: {resources: {requests: {memory: Gi}}}}}
- name: member ids are never read
  stored: {status: {members: [{id: 18446744073709552000, name: orders-etcd-0}]}}
  object: {}
- name: a quoted size earns no second finding, nor does its learner
  object: {spec: {size: "3", learners: ["2"]}}
  deny: ['spec.size: expected an integer but found the string "3"; remove the quotes']
- name: a fractional size
  object: {spec: {size: 3.7}}
  deny: ['spec.size: expected an integer but found the number 3.7; write a whole number, with no decimal point']
- name: a size that would wrap around to 3
  object: {spec: {size: 4294967299}}
  deny: ['spec.size: 4294967299 does not fit in a 32-bit integer; use a number nearer to zero']
- name: an unquoted short version
  object: {spec: {version: 3.5}}
  deny: ['spec.version: expected a string but found the number 3.5; write a full version in quotes, such as "3.5.35"']
- name: an unquoted learner
  object: {spec: {learners: [2]}}
  deny: ['spec.learners[0]: expected a string but found the number 2; put it in quotes']
- name: a spec that is no object
  object: {spec: [a]}
  deny: ['spec: expected an object but found a list; write it as name: value pairs']
- name: every fault at once, inside Kubernetes' types too
  object:
    metadata: {annotations: {a/b: true}}
    spec:
      secure: {tls: {autoTLSCert: {autoGeneratePeerCert: "true"}}}
      template:
        persistentVolumeClaimSpec: {resources: {requests: {storage: 20GB}}}
        extraArgs: logger=zap
        env: [{name: A}, {name: B, value: {}}]
        tolerations: [{tolerationSeconds: 9223372036854775808}]
        resources: {limits: {cpu: "1e1.5"}}
  deny:
    - 'metadata.annotations[a/b]: expected a string but found the boolean true; put it in quotes'
    - 'spec.secure.tls.autoTLSCert.autoGeneratePeerCert: expected a boolean but found the string "true"; write true or false, without quotes'
    - 'spec.template.persistentVolumeClaimSpec.resources.requests[storage]: "20GB" is not a quantity; write 20Gi'
    - 'spec.template.extraArgs: expected a list but found the string "logger=zap"; write its entries in square brackets, or one per line after a dash'
    - 'spec.template.env[1].value: expected a string but found an object; write a single string'
    - 'spec.template.tolerations[0].tolerationSeconds: 9223372036854775808 does not fit in a 64-bit integer; use a number nearer to zero'
    - 'spec.template.resources.limits[cpu]: "1e1.5" is not a quantity; write a number with an optional suffix, such as 2 or 500m'
- name: a stored fault may shift in its list
  stored: {spec: {template: {extraArgs: [1]}}}
  object: {spec: {template: {extraArgs: [logger=zap, 1]}}}
  warn: ['spec.template.extraArgs[1]: expected a string but found the number 1 (already stored, so not blocking); write each flag as one entry, name=value']
- name: a stored fault may not multiply
  stored: {spec: {template: {extraArgs: [1]}}}
  object: {spec: {template: {extraArgs: [1, 1]}}}
  deny: ['spec.template.extraArgs[1]: expected a string but found the number 1; write each flag as one entry, name=value']
  warn: ['spec.template.extraArgs[0]: expected a string but found the number 1 (already stored, so not blocking); write each flag as one entry, name=value']
- name: a stored fault may not move to another field
  stored: {spec: {template: {resources: {limits: {memory: 2gb}}}}}
  object: {spec: {template: {resources: {limits: null, requests: {memory: 2gb}}}}}
  deny: ['spec.template.resources.requests[memory]: "2gb" is not a quantity; write 2Gi']
- name: cpu is never taken for bytes
  object: {spec: {template: {resources: {limits: {cpu: 500 m, memory: lots}}}}}
  deny:
    - 'spec.template.resources.limits[cpu]: "500 m" is not a quantity; write a number with an optional suffix, such as 2 or 500m'
    - 'spec.template.resources.limits[memory]: "lots" is not a quantity; write a number with an optional suffix, such as 512Mi or 20Gi'
- name: a size as a number
  example: true
  object: {spec: {size: 3}}
- name: a size in quotes
  example: true
  object: {spec: {size: "3"}}
  deny:
    - 'spec.size: expected an integer but found the string "3"; remove the quotes'

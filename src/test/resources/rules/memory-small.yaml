- name: the default quota with 1Gi
  object: {spec: {template: {resources: {limits: {memory: 1Gi}}}}}
- name: a quarter of the quota
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592], resources: {limits: {memory: 2Gi}}}}}
- name: no limit, written as zero
  object: {spec: {template: {resources: {limits: {memory: "0"}}}}}
- name: the default quota with 256Mi
  object: {spec: {template: {resources: {limits: {memory: 256Mi}}}}}
  warn: ['spec.template.resources.limits[memory]: a database near the default quota of 2 GiB can need as much memory as its size, but the limit is 256Mi; set spec.template.resources.limits[memory] to 2048Mi']
- name: a large quota with 128Mi
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592], resources: {limits: {memory: 128Mi}}}}}
  warn: ['spec.template.extraArgs[0]: a database near the quota of 8 GiB can need as much memory as its size, but the limit is 128Mi; set spec.template.resources.limits[memory] to 8192Mi']
- name: a request of half a byte
  object: {spec: {template: {resources: {requests: {memory: 512m}}}}}
  warn: ['spec.template.resources.requests[memory]: "512m", where m means thousandths of a byte, reserves almost no memory; write 512Mi']
- name: the same below a limit
  object: {spec: {template: {resources: {requests: {memory: 512m}, limits: {memory: 1Gi}}}}}
  warn: ['spec.template.resources.requests[memory]: "512m", where m means thousandths of a byte, reserves almost no memory; write 1Gi, as for the limit']
- name: as much as the default quota
  example: true
  object: {spec: {template: {resources: {limits: {memory: 2Gi}}}}}

- name: a limit
  object: {spec: {template: {resources: {limits: {memory: 2Gi}}}}}
- name: no resources
  object: {}
  warn: ['spec.template.resources.limits[memory]: there is no memory limit, so one large read can use up the memory of the whole node; set spec.template.resources.limits[memory] to 2048Mi or more']
- name: zero, with a larger quota
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592], resources: {limits: {memory: "0"}}}}}
  warn: ['spec.template.resources.limits[memory]: there is no memory limit, so one large read can use up the memory of the whole node; set spec.template.resources.limits[memory] to 8192Mi or more']
- name: only a large request
  object: {spec: {template: {resources: {requests: {memory: 6Gi}}}}}
  warn: ['spec.template.resources.limits[memory]: there is no memory limit, so one large read can use up the memory of the whole node; set spec.template.resources.limits[memory] to 6144Mi or more']

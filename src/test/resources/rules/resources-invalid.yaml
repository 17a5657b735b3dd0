- name: zeros, and equal amounts in other units
  object: {spec: {template: {resources: {requests: {cpu: '0', memory: 1024Mi}, limits: {cpu: '0', memory: 1Gi}}}}}
- name: equal once rounded
  object: {spec: {template: {resources: {requests: {cpu: 1000900u}, limits: {cpu: 1000100u}}}}}
- name: above the limit
  object: {spec: {template: {resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}}}}
  deny: ['spec.template.resources.requests[memory]: "1Gi" is above the limit of "1G"; lower the request, or raise the limit']
- name: negative
  object: {spec: {template: {resources: {limits: {cpu: -1}}}}}
  deny: ['spec.template.resources.limits[cpu]: "-1" is negative; use 0 or more']
- name: wrong names
  object: {spec: {template: {resources: {requests: {memroy: 1Gi, storage: 1Gi}}}}}
  deny:
    - 'spec.template.resources.requests[memroy]: "memroy" is not a container''s resource; write memory'
    - 'spec.template.resources.requests[storage]: "storage" is not a container''s resource; use cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as example.com/device'
- name: a device without its limit
  object: {spec: {template: {resources: {requests: {example.com/gpu: 1}}}}}
  deny: ['spec.template.resources.limits[example.com/gpu]: is required beside this resource''s request; set it to the same amount']
- name: huge pages that Kubernetes caps
  object: {spec: {template: {resources: {limits: {cpu: 1, hugepages-2Mi: 8Ei}}}}}
  deny: ['spec.template.resources.limits[hugepages-2Mi]: "8Ei" is not a whole number of pages; use a multiple of the size in the name, as in hugepages-2Mi: 100Mi']
- name: huge exponents
  object: {spec: {template: {resources: {requests: {cpu: '1e999999999'}, limits: {cpu: '1e-999999999'}}}}}
  deny: ['spec.template.resources.requests[cpu]: "1e999999999" is above the limit of "1e-999999999"; lower the request, or raise the limit']

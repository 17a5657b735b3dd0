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
- name: huge pages alone
  object: {spec: {template: {resources: {limits: {hugepages-2Mi: 4Mi}}}}}
  deny: ['spec.template.resources: has huge pages, but no cpu or memory; request one of those too']
- name: huge pages beside memory, and a device at its limit
  object: {spec: {template: {resources: {requests: {example.com/gpu: 1}, limits: {memory: 1Gi, hugepages-2Mi: 4Mi, example.com/gpu: 1}}}}}
- name: half a device is one fault
  object: {spec: {template: {resources: {requests: {example.com/gpu: 500m}}}}}
  deny: ['spec.template.resources.requests[example.com/gpu]: "500m" is a fraction of a device; use a whole number']
- name: a device below its limit
  object: {spec: {template: {resources: {requests: {example.com/gpu: 1}, limits: {example.com/gpu: 2}}}}}
  deny: ['spec.template.resources.requests[example.com/gpu]: "1" differs from the limit of "2"; make the two equal, as this resource demands']
- name: names with a prefix that no device may have
  object: {spec: {template: {resources: {limits: {requests.example.com/gpu: 1, example.com/a b: 1}}}}}
  deny:
    - 'spec.template.resources.limits[example.com/a b]: "example.com/a b" is not a container''s resource; use cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as example.com/device'
    - 'spec.template.resources.limits[requests.example.com/gpu]: "requests.example.com/gpu" is not a container''s resource; use cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as example.com/device'
- name: pages of no size, and of a fraction
  object: {spec: {template: {resources: {limits: {cpu: 1, hugepages-0: 1, hugepages-500m: 1}}}}}
  deny:
    - 'spec.template.resources.limits[hugepages-500m]: "1" is not a whole number of pages; use a multiple of the size in the name, as in hugepages-2Mi: 100Mi'
    - 'spec.template.resources.limits[hugepages-0]: "1" is not a whole number of pages; use a multiple of the size in the name, as in hugepages-2Mi: 100Mi'
- name: a request below its limit
  example: true
  object: {spec: {template: {resources: {requests: {memory: 1Gi}, limits: {memory: 2Gi}}}}}

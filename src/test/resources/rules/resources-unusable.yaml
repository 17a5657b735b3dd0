- name: the least that may run
  object: {spec: {template: {resources: {limits: {memory: 6Mi}}}}}
- name: no limit, written as zero
  object: {spec: {template: {resources: {limits: {memory: "0"}}}}}
- name: half a byte
  object: {spec: {template: {resources: {limits: {memory: 512m}}}}}
  deny: ['spec.template.resources.limits[memory]: "512m", where m means thousandths of a byte, is too little memory for etcd to start; write 512Mi']
- name: a number without a unit
  object: {spec: {template: {resources: {limits: {memory: 2}}}}}
  deny: ['spec.template.resources.limits[memory]: "2" is too little memory for etcd to start; use a size such as 1Gi']
- name: ephemeral storage of half a byte
  object: {spec: {template: {resources: {limits: {ephemeral-storage: 500m}}}}}
  deny: ['spec.template.resources.limits[ephemeral-storage]: "500m", where m means thousandths of a byte, is less than etcd''s first log lines, so the pod would be evicted; write 500Mi']
- name: mebibytes
  example: true
  object: {spec: {template: {resources: {limits: {memory: 512Mi}}}}}

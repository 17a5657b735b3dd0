- name: required
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {etcdcluster.etcd.tkestack.io/cluster-name: orders}}}]}}}}}
- name: preferred, by a label of the template
  object: {spec: {template: {labels: {app: db}, affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {app: db}}}}]}}}}}
- name: one member
  object: {spec: {size: 1}}
- name: no affinity
  object: {}
  warn: ['spec.template.affinity.podAntiAffinity: nothing keeps the members on different nodes, so the loss of one node can stop the cluster; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']
- name: away from another cluster
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {etcdcluster.etcd.tkestack.io/cluster-name: ledger}}}]}}}}}
  warn: ['spec.template.affinity.podAntiAffinity: nothing keeps the members on different nodes, so the loss of one node can stop the cluster; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']
- name: constraints that never reach a pod
  object: {spec: {template: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {}}]}}}
  warn: ['spec.template.affinity.podAntiAffinity: nothing keeps the members on different nodes, so the loss of one node can stop the cluster; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']

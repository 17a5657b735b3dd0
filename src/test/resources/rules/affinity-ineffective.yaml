- name: the operator's label
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {etcdcluster.etcd.tkestack.io/cluster-name: orders}}}]}}}}}
- name: the template's label, preferred
  object: {spec: {template: {labels: {app: etcd}, affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: In, values: [etcd]}]}}}]}}}}}
- name: one term for the members and one for a neighbour
  object: {spec: {template: {labels: {app: etcd}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: kafka}}}, {topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: Exists}]}}]}}}}}
- name: TApp's own label
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchExpressions: [{key: tapp_instance_key, operator: Exists}]}}]}}}}}
- name: a single member
  object: {spec: {size: 1, template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: etcd}}}]}}}}}
- name: a label that no member has
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: etcd}}}]}}}}}
  warn: ['spec.template.affinity.podAntiAffinity: no term selects this cluster''s own pods, so they may all share a node; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']
- name: another cluster's name
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchExpressions: [{key: etcdcluster.etcd.tkestack.io/cluster-name, operator: NotIn, values: [orders]}]}}]}}}}}
  warn: ['spec.template.affinity.podAntiAffinity: no term selects this cluster''s own pods, so they may all share a node; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']
- name: no selector
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}}}}}
  warn: ['spec.template.affinity.podAntiAffinity: no term selects this cluster''s own pods, so they may all share a node; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']
- name: another namespace
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}, namespaces: [dev]}]}}}}}
  warn: ['spec.template.affinity.podAntiAffinity: no term selects this cluster''s own pods, so they may all share a node; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']
- name: a label that is added too late
  stored: {}
  running: 3.5.33
  object: {spec: {template: {labels: {app: etcd}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: etcd}}}]}}}}}
  warn: ['spec.template.affinity.podAntiAffinity: no term selects this cluster''s own pods, so they may all share a node; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders']
- name: a label that the pods lack
  example: true
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: etcd}}}]}}}}}
  warn:
    - 'spec.template.affinity.podAntiAffinity: no term selects this cluster''s own pods, so they may all share a node; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders'
- name: the label of the cluster
  example: true
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {etcdcluster.etcd.tkestack.io/cluster-name: orders}}}]}}}}}

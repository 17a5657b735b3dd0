- name: with a claim
  stored: {}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
- name: size and pod labels
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {size: 5, template: {labels: {a: b}}}}
- name: the same in other words
  stored: {spec: {template: {persistentVolumeClaimSpec: null, extraArgs: [logger=zap, max-wals=2], resources: {limits: {memory: 1Gi}}}}}
  object: {spec: {template: {extraArgs: ['--max-wals = 2', logger=zap], env: [], resources: {limits: {memory: 1024Mi}, requests: {}}}}}
- name: a field that the operator drops
  stored: {spec: {template: {persistentVolumeClaimSpec: null, topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]}}}
  object: {spec: {template: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, nodeTaintsPolicy: Honor}]}}}
- name: a spread, which never reaches a pod
  stored: {spec: {template: {persistentVolumeClaimSpec: null, topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]}}}
  object: {spec: {template: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}]}}}
- name: a flag and a limit
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: [log-level=debug], resources: {limits: {cpu: '0'}}}}}
  deny:
    - 'spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there'
    - 'spec.template.resources: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there'
- name: a variable and a toleration
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {env: [{name: GOGC}], tolerations: [{operator: Exists}]}}}
  deny:
    - 'spec.template.env: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there'
    - 'spec.template.tolerations: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there'
- name: a flag that stopped etcd is repaired
  stored: {spec: {template: {persistentVolumeClaimSpec: null, extraArgs: [quota-backend-bytes=8Gi]}}}
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8589934592]}}}
- name: an image that never ran
  stored: {spec: {repository: 'etcd:v3', template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
- name: a bad image that the running pods never got
  stored: {spec: {repository: 'etcd:v3', template: null}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.5.33}]}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a bad label that the running pods never got
  stored: {spec: {template: {persistentVolumeClaimSpec: null, labels: {team: 'a b'}}}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.5.33}]}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a flag that stopped running members is removed
  stored: {spec: {template: {persistentVolumeClaimSpec: null, extraArgs: [config-file=/absent]}}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.5.33}]}}
  object: {spec: {template: {extraArgs: null}}}
- name: a Secret that no pod could mount
  stored: {spec: {secure: {tls: {externalCerts: {peerSecret: BAD}}}, template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
- name: a credential, which stops no pod
  stored: {spec: {secure: {auth: {credentialSecret: {name: BAD}}}, template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a wrong type that never reached the running pods
  stored: {spec: {template: {persistentVolumeClaimSpec: null, env: [{name: A, value: 1}]}}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.5.33}]}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a wrong type that let no pod start
  stored: {spec: {template: {persistentVolumeClaimSpec: null, env: [{name: A, value: 1}]}}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
- name: only the value of a variable
  stored: {spec: {template: {persistentVolumeClaimSpec: null, env: [{name: A, value: a}]}}}
  object: {spec: {template: {env: [{name: A, value: b}]}}}
  deny: ['spec.template.env: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: an empty value for none
  stored: {spec: {template: {persistentVolumeClaimSpec: null, env: [{name: A}]}}}
  object: {spec: {template: {env: [{name: A, value: ""}]}}}
- name: restating one of the operator's flags
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: ["listen-peer-urls=https://0.0.0.0:2380"]}}}
- name: an empty affinity
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {affinity: {}}}}
  deny: ['spec.template.affinity: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: an empty part of the affinity
  stored: {spec: {template: {affinity: {}, persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {affinity: {nodeAffinity: {}}}}}
  deny: ['spec.template.affinity: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a quantity in another kind of unit
  stored: {spec: {template: {resources: {limits: {memory: 1Gi}}, persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {resources: {limits: {memory: "1073741824"}}}}}
  deny: ['spec.template.resources: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a quantity that Kubernetes writes back alike
  stored: {spec: {template: {resources: {limits: {cpu: 0.5, memory: 1.5Gi}}, persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {resources: {limits: {cpu: 500m, memory: 1536Mi}}}}}
- name: a false that was absent
  stored: {spec: {template: {env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}], persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: k, optional: false}}}]}}}
  deny: ['spec.template.env: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a selector of everything
  stored: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}}, persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {}}]}}}}}
  deny: ['spec.template.affinity: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a selector of namespaces, which TApp drops
  stored: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}}, persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, namespaceSelector: {}}]}}}}}
- name: a reference in place of its value
  stored: {spec: {template: {extraArgs: [max-wals=2], env: [{name: N, value: "2"}], persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: ['max-wals=$(N)']}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: the letter case of the domain
  stored: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "Cluster.Local"}}, spec: {template: {persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster.local"}}}
  deny: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: the default domain written out
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster.local"}}}
- name: the client port and TLS
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {clientPort: 4001, secure: null}}
  deny:
    - 'spec.clientPort: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there'
    - 'spec.secure.tls: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there'
- name: restating what only the first member has
  stored: {spec: {template: {persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [initial-cluster-token=prod-orders]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: restating that in a cluster of one
  stored: {spec: {size: 1, template: {persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [initial-cluster-token=prod-orders]}}}
- name: a reserved flag that etcd ran with
  stored: {spec: {size: 1, template: {extraArgs: [proxy=off], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: an identity that a running member may have
  stored: {spec: {size: 1, template: {extraArgs: [name=other], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {resources: {limits: {memory: 2Gi}}}}}
  deny: ['spec.template.resources: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a name with which no member ever started
  stored: {spec: {template: {extraArgs: [name=other], persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: null}}}
- name: a listener that only the probes miss
  stored: {spec: {size: 1, template: {extraArgs: ['listen-client-urls=https://127.0.0.1:2379'], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a port that is taken
  stored: {spec: {size: 1, template: {extraArgs: ['listen-metrics-urls=http://0.0.0.0:2379'], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
- name: an empty value that etcd may start with
  stored: {spec: {size: 1, template: {extraArgs: [host-whitelist=], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: an invalid spread, which stops no pod
  stored: {spec: {template: {topologySpreadConstraints: [{maxSkew: 0}], persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {extraArgs: [log-level=debug]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a bad flag that stopped the only member
  stored: {spec: {size: 1, template: {extraArgs: [snapshot-count=1e4], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [snapshot-count=10000]}}}
- name: a bad flag that stopped one of three is corrected
  stored: {spec: {template: {extraArgs: [snapshot-count=1e4], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [snapshot-count=10000]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a bad flag that stopped one of three is withdrawn
  stored: {spec: {template: {extraArgs: [max-wals=3, snapshot-count=1e4], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [max-wals=3]}}}
- name: a bad flag that a paused cluster never got
  stored: {metadata: {labels: {etcdcluster.etcd.tkestack.io/control-paused: "true"}}, spec: {size: 1, template: {extraArgs: [snapshot-count=1e4], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [snapshot-count=10000]}}}
  deny: ['spec.template.extraArgs: this change recreates the pods, and without a volume each member loses its data; keep the stored value, or create a cluster with a volume and move the data there']
- name: a memory limit that let no pod start
  stored: {spec: {template: {resources: {limits: {memory: 512m}}, persistentVolumeClaimSpec: null}}}
  object: {spec: {template: {resources: {limits: {memory: 512Mi}}}}}

- name: an ordinary change
  stored: {}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [max-wals=3]}}}
- name: a change together with a new size
  stored: {}
  running: 3.5.33
  object: {spec: {size: 5, template: {extraArgs: [max-wals=3]}}}
- name: a repair of a running cluster
  stored: {spec: {template: {extraArgs: [snapshot-count=1e4]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; delete that pod by hand after this change']
- name: a repair while the first member has never run
  stored: {spec: {template: {extraArgs: [snapshot-count=1e4]}}}
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; if no member has ever started, set size to 1 until the pod runs, and delete that pod by hand after this change']
- name: the same with the size that lets it through
  stored: {spec: {template: {extraArgs: [snapshot-count=1e4]}}}
  object: {spec: {size: 1, template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; delete that pod by hand after this change']
- name: a repair with a learner waiting
  stored: {spec: {learners: ["2"], template: {extraArgs: [snapshot-count=1e4]}}}
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; if no member has ever started, set size to 1 with no learner until the pod runs, and delete that pod by hand after this change']
- name: a repair without a claim
  stored: {spec: {template: {extraArgs: [snapshot-count=1e4], persistentVolumeClaimSpec: null}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically, and without a claim its member cannot rejoin; take a snapshot from a member that still runs, and restore it into a new cluster with a claim']
- name: a missing file is taken out
  stored: {spec: {template: {extraArgs: [client-crl-file=/keys/crl.pem]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; delete that pod by hand after this change']
- name: lower requests while growth waits for a pod
  stored: {spec: {size: 5}, status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "orders-etcd-1", role: "Follower", version: 3.5.33}, {name: "orders-etcd-2", role: "Follower", version: 3.5.33}, {name: "", role: "", version: 3.5.33}]}}
  object: {spec: {template: {resources: {requests: {memory: 1Gi}}}}}
  warn: ['spec.template.resources: the cluster is still growing, and until then the operator applies no change of the template; if a new pod cannot start, set size to 3 until the change has arrived']
- name: the same on going back
  stored: {spec: {size: 5}, status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "orders-etcd-1", role: "Follower", version: 3.5.33}, {name: "orders-etcd-2", role: "Follower", version: 3.5.33}, {name: "", role: "", version: 3.5.33}]}}
  object: {spec: {size: 3, template: {resources: {requests: {memory: 1Gi}}}}}
- name: going back to one member after the quorum is lost
  stored: {status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "", role: "", version: 3.5.33}]}}
  object: {spec: {size: 1}}
  warn: ['spec: the stored cluster cannot take a write, and the operator hangs on such a cluster; get the new member''s pod to run, as a lower size cannot bring the quorum back, and then restart the operator']
- name: a repair of a cluster that takes no write
  stored: {spec: {template: {extraArgs: [peer-cert-allowed-cn=etcd]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: the stored cluster cannot take a write, and the operator hangs on such a cluster; restart the operator after this change']
- name: a listener that the probe missed is taken out
  stored: {spec: {template: {extraArgs: ['listen-client-urls=https://127.0.0.1:2379']}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: null}}}
  warn: ['spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; delete that pod by hand after this change']
- name: removing a flag that stopped a pod
  example: 'etcd refuses 1e4, so the first pod that got this flag has stopped'
  stored: {spec: {template: {extraArgs: [snapshot-count=1e4]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [snapshot-count=10000]}}}
  warn:
    - 'spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; delete that pod by hand after this change'
- name: changing a flag that works
  example: true
  stored: {spec: {template: {extraArgs: [snapshot-count=5000]}}}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [snapshot-count=10000]}}}

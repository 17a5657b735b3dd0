- name: '3.4'
  object: {spec: {version: 3.4.0, learners: ['2']}}
- name: '3.3'
  object: {spec: {version: 3.3.27, learners: ['2']}}
  deny: ['spec.learners: etcd 3.3.27 has no learners; remove the list, or first run 3.4 or later']
- name: the members still run 3.3
  stored: {spec: {version: 3.4.45}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.3.27}]}}
  object: {spec: {size: 4, learners: ['3']}}
  deny: ['spec.learners: etcd 3.3.27 has no learners; remove the list, or first run 3.4 or later']
- name: with no room for one
  object: {spec: {size: 4, version: 3.6.14, learners: ["3"], template: {extraArgs: [max-learners=0]}}}
  deny: ['spec.learners: max-learners is below 1, so etcd would refuse the learner and the cluster would stop growing; set max-learners to 1']

- name: from three
  stored: {}
  running: 3.5.33
  object: {spec: {size: 5}}
- name: from two voters
  stored: {spec: {size: 2}}
  running: 3.5.33
  object: {spec: {size: 3}}
- name: by a learner
  example: true
  stored: {spec: {size: 1}}
  running: 3.5.33
  object: {spec: {size: 2, learners: ["1"]}}
- name: from one
  stored: {spec: {size: 1}}
  running: 3.5.33
  object: {spec: {size: 3}}
  warn: ['spec.size: the operator adds the second voter before its pod exists, so writes stop until that pod runs, and for good if it cannot; first go to size 2 with learners: ["1"], empty that list once the learner has caught up, and grow once it is promoted']
- name: by a learner and a voter at once
  stored: {spec: {size: 1}}
  running: 3.5.33
  object: {spec: {size: 3, learners: ["1"]}}
  warn: ['spec.size: the operator adds the second voter before its pod exists, so writes stop until that pod runs, and for good if it cannot; first go to size 2 with learners: ["1"], empty that list once the learner has caught up, and grow once it is promoted']
- name: before the learner is promoted
  stored: {spec: {size: 2}, status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "orders-etcd-1", role: "Learner", version: 3.5.33}]}}
  object: {spec: {size: 3}}
  warn: ['spec.size: the operator adds the second voter before its pod exists, so writes stop until that pod runs, and for good if it cannot; first empty spec.learners at size 2, and grow once the learner is promoted']
- name: on a release without learners
  stored: {spec: {size: 1, version: 3.3.27}}
  running: 3.3.27
  object: {spec: {size: 3}}
  warn: ['spec.size: the operator adds the second voter before its pod exists, so writes stop until that pod runs, and for good if it cannot; take a snapshot first, and see that the new pod can be scheduled']

- name: promotion
  stored: {spec: {size: 4, learners: ['3']}}
  object: {spec: {learners: []}}
- name: the next while the first stays
  stored: {spec: {size: 4, learners: ['3']}}
  object: {spec: {size: 5, learners: ['4']}}
  deny: ['spec.learners: "4" replaces "3", which would stay a learner; first empty the list, and wait until member 3 is promoted']
- name: the first is removed
  stored: {spec: {size: 4, learners: ['3']}}
  object: {spec: {size: 3, learners: ['2']}}
- name: a misspelt one is repaired
  stored: {spec: {size: 4, learners: ['03']}}
  object: {spec: {learners: ['3']}}
- name: the first already votes
  stored: {spec: {size: 4, learners: ['3']}, status: {members: [{name: orders-etcd-3, role: Follower}]}}
  object: {spec: {size: 5, learners: ['4']}}
- name: another member votes, but not the learner
  stored: {spec: {learners: ['2']}, status: {members: [{name: orders-etcd-0, role: Leader}, {name: orders-etcd-2, role: Learner}]}}
  object: {spec: {learners: ['1']}}
  deny: ['spec.learners: "1" replaces "2", which would stay a learner; first empty the list, and wait until member 2 is promoted']
- name: a learner that only the status shows
  stored: {spec: {size: 4}, status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "orders-etcd-1", role: "Follower", version: 3.5.33}, {name: "orders-etcd-2", role: "Follower", version: 3.5.33}, {name: "orders-etcd-3", role: "Learner", version: 3.5.33}]}}
  object: {spec: {size: 5, learners: ["4"]}}
  deny: ['spec.learners: "4" replaces "3", which would stay a learner; first empty the list, and wait until member 3 is promoted']
- name: one that has not started yet
  stored: {spec: {size: 4}, status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "orders-etcd-1", role: "Follower", version: 3.5.33}, {name: "orders-etcd-2", role: "Follower", version: 3.5.33}, {name: "", role: "Learner", version: 3.5.33}]}}
  object: {spec: {size: 5, learners: ["4"]}}
  deny: ['spec.learners: "4" replaces "3", which would stay a learner; first empty the list, and wait until member 3 is promoted']
- name: naming that learner again
  stored: {spec: {size: 4}, status: {members: [{name: "orders-etcd-0", role: "Follower", version: 3.5.33}, {name: "orders-etcd-1", role: "Follower", version: 3.5.33}, {name: "orders-etcd-2", role: "Follower", version: 3.5.33}, {name: "orders-etcd-3", role: "Learner", version: 3.5.33}]}}
  object: {spec: {learners: ["3"]}}
- name: where etcd allows two
  stored: {spec: {size: 4, version: 3.6.14, learners: ["3"], template: {extraArgs: [max-learners=2]}}}
  object: {spec: {size: 5, learners: ["4"]}}

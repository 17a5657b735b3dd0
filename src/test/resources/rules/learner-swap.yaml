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

- name: the last member
  object: {spec: {learners: ['2']}}
- name: the first
  object: {spec: {learners: ['0']}}
  deny: ['spec.learners: member "0" starts the cluster, so it cannot be a learner; take "0" out of the list']

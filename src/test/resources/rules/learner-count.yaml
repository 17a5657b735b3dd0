- {name: an empty list, object: {spec: {learners: []}}}
- {name: one learner, object: {spec: {learners: ["2"]}}}
- name: two learners
  object: {spec: {learners: ["1", "2"]}}
  deny: [&two 'spec.learners: 2 learners are named, but the operator supports one; keep one, and add the next after it is promoted']
- name: the same learner twice
  object: {spec: {learners: ["2", "2"]}}
  deny: [*two]
- name: stored learners in another order
  stored: {spec: {learners: ["1", "2"]}}
  object: {spec: {learners: ["2", "1"]}}
  warn: ['spec.learners: 2 learners are named, but the operator supports one (already stored, so not blocking); keep one, and add the next after it is promoted']
- name: one of two stored learners is swapped
  stored: {spec: {size: 5, learners: ["2", "3"]}}
  object: {spec: {learners: ["2", "4"]}}
  deny: [*two]
- name: two new members
  example: true
  object: {spec: {size: 5, learners: ["3", "4"]}}
  deny:
    - 'spec.learners: 2 learners are named, but the operator supports one; keep one, and add the next after it is promoted'
- name: one new member
  example: true
  object: {spec: {size: 4, learners: ["3"]}}

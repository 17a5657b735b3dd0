- name: three voters and a learner
  object: {spec: {size: 4, learners: ['3']}}
- name: one
  object: {spec: {size: 1}}
  warn: ['spec.size: 1 voter survives no failure; use 3, 5 or 7 voters']
- name: two, as one of three learns
  object: {spec: {learners: ['2']}}
  warn: ['spec.size: 2 voters survive no failure, the same as 1; empty spec.learners once the learner has caught up, and then use 3, 5 or 7 voters']
- name: four
  example: true
  object: {spec: {size: 4}}
  warn: ['spec.size: 4 voters survive 1 failure, the same as 3; use 3, 5 or 7 voters']
- name: six
  object: {spec: {size: 6}}
  warn: ['spec.size: 6 voters survive 2 failures, the same as 5; use 3, 5 or 7 voters']
- name: a size out of range
  object: {spec: {size: 8}}
- name: a stored size is not repeated
  stored: {spec: {size: 4}}
  object: {}
- name: seven with a learner
  object: {spec: {size: 7, learners: ['6']}}
  warn: ['spec.size: 6 voters survive 2 failures, the same as 5; empty spec.learners once the learner has caught up, and then use 3, 5 or 7 voters']
- name: one member with a volume of its own
  object: {spec: {size: 1, template: {persistentVolumeClaimSpec: {volumeName: disk}}}}
  warn: ['spec.size: 1 voter survives no failure; stay at size 1 for as long as spec.template.persistentVolumeClaimSpec.volumeName rules out a second member']
- name: five
  example: true
  object: {spec: {size: 5}}

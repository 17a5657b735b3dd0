- {name: the last member, object: {spec: {learners: ["2"]}}}
- name: one past the last
  object: {spec: {learners: ["3"]}}
  deny: ['spec.learners: "3" is not the index of a member when size is 3; name a new member by its index, counting from 0 and below size, or remove it']
- name: an index that would wrap around to 1
  object: {spec: {learners: ["4294967297"]}}
  deny: ['spec.learners: "4294967297" is not the index of a member when size is 3; name a new member by its index, counting from 0 and below size, or remove it']
- name: a leading zero
  object: {spec: {learners: ["01"]}}
  deny: ['spec.learners: "01" is not a member index written as a plain decimal; write "1"']
- name: a sign
  example: true
  object: {spec: {learners: ["+1"]}}
  deny: ['spec.learners: "+1" is not a member index written as a plain decimal; write "1"']
- name: a digit of another script
  object: {spec: {learners: ["١"]}}
  deny: ['spec.learners: "١" is not a member index written as a plain decimal; name a new member by its index, counting from 0 and below size, or remove it']
- name: a null entry, which Go reads as empty
  object: {spec: {size: 1, learners: [null]}}
  deny: ['spec.learners: "" is not a member index written as a plain decimal; name a new member by its index, counting from 0 and below size, or remove it']
- name: shrinking below the learner
  stored: {spec: {size: 4, learners: ["3"]}}
  object: {spec: {size: 3}}
  deny: ['spec.learners: "3" is not the index of a member when size is 3; name a new member by its index, counting from 0 and below size, or remove it']
- name: a stored fault stays
  stored: {spec: {learners: ["03"]}}
  object: {}
  warn: ['spec.learners: "03" is not a member index written as a plain decimal (already stored, so not blocking); name a new member by its index, counting from 0 and below size, or remove it']
- name: growing onto a stored fault, which would add a voter
  stored: {spec: {learners: ["03"]}}
  object: {spec: {size: 4}}
  deny: ['spec.learners: "03" is not a member index written as a plain decimal; write "3"']

- name: a new member
  stored: {status: {members: [{name: orders-etcd-2, role: Follower}]}}
  object: {spec: {size: 4, learners: ["3"]}}
- name: a member that is a learner
  stored: {status: {members: [{name: orders-etcd-2, role: Learner}]}}
  object: {spec: {learners: ["2"]}}
- name: members whose names only resemble the index
  stored: {status: {members: [{name: orders-etcd-12, role: Leader}, {name: orders-2-, role: Follower}, {}]}}
  object: {spec: {learners: ["2"]}}
- name: a learner that was named before
  stored: {spec: {learners: ["2"]}, status: {members: [{name: orders-etcd-2, role: Follower}]}}
  object: {}
- name: a voter only in the status that is sent
  stored: {}
  object: {spec: {learners: ["2"]}, status: {members: [{name: orders-etcd-2, role: Follower}]}}
- name: a follower
  stored: {status: {members: [{name: orders-etcd-2, role: Follower}]}}
  object: {spec: {learners: ["2"]}}
  deny: [&votes 'spec.learners: member "orders-etcd-2" already votes and cannot become a learner; remove "2", or raise size and name the new member']
- name: a member with no role yet
  stored: {status: {members: [{name: orders-etcd-2, role: ""}]}}
  object: {spec: {learners: ["2"]}}
  deny: [*votes]

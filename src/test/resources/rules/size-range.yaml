- {name: one member, object: {spec: {size: 1}}}
- {name: seven members, object: {spec: {size: 7}}}
- name: eight members
  object: {spec: {size: 8}}
  deny: ['spec.size: 8 is outside 1 to 7; use 3, 5 or 7']
- name: no members
  example: true
  object: {spec: {size: 0}}
  deny: ['spec.size: 0 is outside 1 to 7; use 3, 5 or 7']
- name: no size
  object: {spec: {size: null}}
  deny: ['spec.size: absent counts as 0, which is outside 1 to 7; use 3, 5 or 7']
- name: a stored fault stays
  stored: {spec: {size: 9}}
  object: {metadata: {labels: {team: data}}}
  warn: ['spec.size: 9 is outside 1 to 7 (already stored, so not blocking); use 3, 5 or 7']
- name: a stored fault changes
  stored: {spec: {size: 9}}
  object: {spec: {size: 8}}
  deny: ['spec.size: 8 is outside 1 to 7; use 3, 5 or 7']
- name: a stored fault is repaired
  stored: {spec: {size: 9}}
  object: {spec: {size: 7}}
- name: a stored size of the wrong type is no stored 0
  stored: {spec: {size: 4294967296}}
  object: {spec: {size: 0}}
  deny: ['spec.size: 0 is outside 1 to 7; use 3, 5 or 7']
- name: five members
  example: true
  object: {spec: {size: 5}}

- name: the highest
  object: {spec: {clientPort: 65535}}
- name: zero
  object: {spec: {clientPort: 0}}
  deny: ['spec.clientPort: 0 is outside 1 to 65535; use another, or remove it for 2379']
- name: too high
  object: {spec: {clientPort: 65536}}
  deny: ['spec.clientPort: 65536 is outside 1 to 65535; use another, or remove it for 2379']
- name: the peers'
  example: true
  object: {spec: {clientPort: 2380}}
  deny: ['spec.clientPort: 2380 is the peer port; use another, or remove it for 2379']
- name: the lowest port
  object: {spec: {clientPort: 1}}
- name: the highest port
  object: {spec: {clientPort: 65535}}
- name: the usual port
  example: true
  object: {spec: {clientPort: 2379}}

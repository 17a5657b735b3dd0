- name: the default is written out
  stored: {}
  object: {spec: {clientPort: 2379}}
- name: another port
  stored: {}
  object: {spec: {clientPort: 4001}}
  deny: ['spec.clientPort: etcd would move to port 4001, but the readiness probe would not; keep 2379, and offer the other port through a Service of your own']
- name: the port is removed
  stored: {spec: {clientPort: 4001}}
  object: {spec: {clientPort: null}}
  deny: ['spec.clientPort: etcd would move to port 2379, but the readiness probe would not; keep 4001, and offer the other port through a Service of your own']
- name: a wrong one is repaired
  stored: {spec: {clientPort: 2380}}
  object: {spec: {clientPort: 2379}}
- name: an undecodable one is repaired
  stored: {spec: {clientPort: '4001'}}
  object: {spec: {clientPort: 4001}}
- name: from one port to another
  example: true
  stored: {spec: {clientPort: 2379}}
  object: {spec: {clientPort: 2479}}
  deny:
    - 'spec.clientPort: etcd would move to port 2479, but the readiness probe would not; keep 2379, and offer the other port through a Service of your own'
- name: from an invalid port
  example: true
  stored: {spec: {clientPort: 70000}}
  object: {spec: {clientPort: 2379}}

- name: '49 characters'
  object: {metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
- name: '50 characters'
  object: {metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  deny: ['metadata.name: a name of 50 characters is too long for the Service NAME-etcd-headless; shorten it to 49']
- name: a leading digit
  object: {metadata: {name: 1orders}}
  deny: ['metadata.name: "1orders" cannot start the name of a Service; use a-z, 0-9 and ''-'', starting with a letter and ending with a letter or digit']
- name: a dot
  example: true
  object: {metadata: {name: orders.eu}}
  deny: ['metadata.name: "orders.eu" cannot start the name of a Service; use a-z, 0-9 and ''-'', starting with a letter and ending with a letter or digit']
- name: a prefix, which gets five more characters
  object: {metadata: {name: null, generateName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-}}
  deny: ['metadata.generateName: a name of 50 characters is too long for the Service NAME-etcd-headless; shorten it to 49']
- name: a short prefix
  object: {metadata: {name: null, generateName: orders-}}
- name: a stored name cannot change
  stored: {metadata: {name: 1orders}}
  object: {}
- name: a dash
  example: true
  object: {metadata: {name: orders-v2}}

- name: exactly five heartbeats
  object: {spec: {template: {extraArgs: [heartbeat-interval=200]}}}
- name: octal
  object: {spec: {template: {extraArgs: [heartbeat-interval=0310]}}}
- name: a timeout that is filled in later
  object: {spec: {template: {extraArgs: [heartbeat-interval=500, "election-timeout=$(MS)"], env: [{name: MS, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}}}
- name: no heartbeat
  object: {spec: {template: {extraArgs: [heartbeat-interval=0]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval is 0 ms; use 1 or more, or remove it for the default of 100']
- name: against the default timeout
  object: {spec: {template: {extraArgs: [heartbeat-interval=201]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval is 201 ms, more than a fifth of the election timeout of 1000 ms; set election-timeout to 1005 or more, or lower heartbeat-interval']
- name: against the default heartbeat
  object: {spec: {template: {extraArgs: [election-timeout=499]}}}
  deny: ['spec.template.extraArgs[0]: election-timeout is 499 ms, less than five heartbeats of 100 ms; set election-timeout to 500 or more, or lower heartbeat-interval']
- name: too long
  object: {spec: {template: {extraArgs: [election-timeout=50001]}}}
  deny: ['spec.template.extraArgs[0]: election-timeout is 50001 ms; use at most 50000']
- name: five heartbeats overflow
  object: {spec: {template: {extraArgs: [heartbeat-interval=3689348814741910324]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval is 3689348814741910324 ms, more than a fifth of the election timeout of 1000 ms; set heartbeat-interval to a fifth of election-timeout or less']
- name: a flag against a variable
  object: {spec: {template: {extraArgs: [heartbeat-interval=200], env: [{name: ETCD_ELECTION_TIMEOUT, value: "600"}]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval is 200 ms, more than a fifth of the election timeout of 600 ms; set election-timeout to 1000 or more, or lower heartbeat-interval']
- name: a stored fault grows
  stored: {spec: {template: {extraArgs: [heartbeat-interval=300]}}}
  object: {spec: {template: {extraArgs: [heartbeat-interval=300, election-timeout=900]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval is 300 ms, more than a fifth of the election timeout of 900 ms; set election-timeout to 1500 or more, or lower heartbeat-interval']
- name: one stored fault is repaired and the other stays
  stored: {spec: {template: {extraArgs: [heartbeat-interval=0, election-timeout=60000]}}}
  object: {spec: {template: {extraArgs: [election-timeout=60000]}}}
  warn: ['spec.template.extraArgs[0]: election-timeout is 60000 ms (already stored, so not blocking); use at most 50000']
- name: a new fault behind a stored one
  stored: {spec: {template: {extraArgs: [heartbeat-interval=0]}}}
  object: {spec: {template: {extraArgs: [heartbeat-interval=0, election-timeout=60000]}}}
  deny: ['spec.template.extraArgs[1]: election-timeout is 60000 ms; use at most 50000']
  warn: ['spec.template.extraArgs[0]: heartbeat-interval is 0 ms (already stored, so not blocking); use 1 or more, or remove it for the default of 100']
- name: the longest election timeout
  object: {spec: {template: {extraArgs: [election-timeout=50000]}}}
- name: a heartbeat that just fits the longest election timeout
  object: {spec: {template: {extraArgs: [heartbeat-interval=10000]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval is 10000 ms, more than a fifth of the election timeout of 1000 ms; set election-timeout to 50000 or more, or lower heartbeat-interval']

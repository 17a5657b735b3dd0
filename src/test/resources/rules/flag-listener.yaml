- name: further listeners
  object: {spec: {template: {extraArgs: ["listen-client-urls=https://0.0.0.0:2379,http://127.0.0.1:2378", "listen-metrics-urls=http://0.0.0.0:2381"]}}}
- name: the spec's port
  object: {spec: {clientPort: 4001, template: {extraArgs: ["listen-client-urls=https://[::]:4001"]}}}
- name: an address that is filled in later
  object: {spec: {template: {extraArgs: ["listen-client-urls=$(URLS)"], env: [{name: URLS, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}}}
- name: another scheme and another port
  object: {spec: {template: {extraArgs: ["listen-client-urls=http://0.0.0.0:2379", "listen-peer-urls=https://0.0.0.0:12380"]}}}
  deny:
    - 'spec.template.extraArgs[0]: listen-client-urls drops https://0.0.0.0:2379, where other pods reach the member; remove the flag'
    - 'spec.template.extraArgs[1]: listen-peer-urls drops https://0.0.0.0:2380, where other pods reach the member; remove the flag'
- name: loopback only
  object: {spec: {template: {extraArgs: ["listen-client-urls=https://127.0.0.1:2379"]}}}
  deny: ['spec.template.extraArgs[0]: listen-client-urls drops https://0.0.0.0:2379, where other pods reach the member; remove the flag']
- name: all interfaces and loopback
  object: {spec: {template: {extraArgs: ["listen-client-urls=https://0.0.0.0:2379,https://127.0.0.1:2379"]}}}
  deny: ['spec.template.extraArgs[0]: listen-client-urls opens port 2379 twice; keep one URL with it, as 0.0.0.0 covers every address']
- name: metrics on the client port
  object: {spec: {template: {extraArgs: ["listen-metrics-urls=http://localhost:2379"]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls opens port 2379, which listen-client-urls needs; use a free port, such as 2381']
- name: metrics on the peer port
  object: {spec: {template: {env: [{name: ETCD_LISTEN_METRICS_URLS, value: "http://0.0.0.0:2380"}]}}}
  deny: ['spec.template.env[0]: ETCD_LISTEN_METRICS_URLS opens port 2380, which listen-peer-urls needs; use a free port, such as 2381']
- name: a repeat that etcd drops
  object: {spec: {template: {extraArgs: ["listen-metrics-urls=http://127.0.0.1:2381,http://127.0.0.1:2381"]}}}
- name: a repeat before it did
  object: {spec: {version: 3.4.16, template: {extraArgs: ["listen-metrics-urls=http://127.0.0.1:2381,http://127.0.0.1:2381"]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls opens port 2381 twice; keep one URL with it, as 0.0.0.0 covers every address']
- name: any free port, twice
  object: {spec: {secure: null, template: {extraArgs: ["listen-metrics-urls=http://0.0.0.0:0,http://127.0.0.1:0"]}}}
- name: a socket file named like the client port
  object: {spec: {secure: null, template: {extraArgs: ["listen-metrics-urls=unix://0.0.0.0:2379"]}}}
- name: an address named twice, before 3.4 dropped repeats
  object: {spec: {version: 3.4.13, secure: null, template: {extraArgs: ["listen-metrics-urls=http://0.0.0.0:2381,http://0.0.0.0:2381"]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls opens port 2381 twice; keep one URL with it, as 0.0.0.0 covers every address']
- name: an address named twice, once 3.4 drops repeats
  object: {spec: {version: 3.4.28, secure: null, template: {extraArgs: ["listen-metrics-urls=http://0.0.0.0:2381,http://0.0.0.0:2381"]}}}
- name: all interfaces after one of them
  object: {spec: {secure: null, template: {extraArgs: ["listen-metrics-urls=http://127.0.0.1:2381,http://0.0.0.0:2381"]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls opens port 2381 twice; keep one URL with it, as 0.0.0.0 covers every address']
- name: two interfaces on one port
  object: {spec: {secure: null, template: {extraArgs: ["listen-metrics-urls=http://127.0.0.1:2381,http://127.0.0.2:2381"]}}}
- name: one flag reuses its own port
  object: {spec: {secure: null, template: {extraArgs: [socket-reuse-port, "listen-metrics-urls=http://127.0.0.1:2381,http://0.0.0.0:2381"]}}}
- name: reuse does not reach another flag
  object: {spec: {secure: null, template: {extraArgs: [socket-reuse-port, "listen-metrics-urls=http://0.0.0.0:2379"]}}}
  deny: ['spec.template.extraArgs[1]: listen-metrics-urls opens port 2379, which listen-client-urls needs; use a free port, such as 2381']
- name: peers also on the client port
  object: {spec: {secure: null, template: {extraArgs: ["listen-peer-urls=http://0.0.0.0:2380,http://0.0.0.0:2379"]}}}
  deny: ['spec.template.extraArgs[0]: listen-peer-urls opens port 2379, which listen-client-urls needs; use a free port, such as 2381']
- name: the pod's own address
  object: {spec: {template: {extraArgs: ['listen-client-urls=https://$(POD_IP):2379', 'listen-metrics-urls=http://$(POD_IP):2381'], env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]}}}
- name: that address on a port that is taken
  object: {spec: {template: {extraArgs: ['listen-metrics-urls=http://$(POD_IP):2379'], env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls opens port 2379, which listen-client-urls needs; use a free port, such as 2381']
- name: the node's address
  object: {spec: {size: 1, template: {extraArgs: ['listen-metrics-urls=http://$(NODE):2381'], env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls listens on the node''s address, which the pod does not have; use 0.0.0.0 for all interfaces']
- name: one address for three pods
  object: {spec: {template: {extraArgs: ['listen-metrics-urls=http://192.0.2.10:2381']}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls listens on 192.0.2.10, which at most one of the 3 pods can have; use 0.0.0.0 for all interfaces']
- name: one address for one pod
  object: {spec: {size: 1, template: {extraArgs: ['listen-metrics-urls=http://192.0.2.10:2381']}}}
- name: the pod's address in brackets
  object: {spec: {template: {extraArgs: ['listen-metrics-urls=http://[$(POD_IP)]:2381'], env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]}}}

- name: a flag that only starts alike
  object: {spec: {template: {extraArgs: [proxy-dial-timeout=1, initial-cluster-token=a]}}}
- name: one of each kind
  object: {spec: {template: {extraArgs: [name=a, --initial-cluster-state=existing, discovery-srv=a.example, config-file=/etc/etcd.yaml, proxy=on, version, help]}}}
  deny:
    - 'spec.template.extraArgs[0]: name must differ between members, but all of them would get this one value; remove it'
    - 'spec.template.extraArgs[1]: initial-cluster-state is existing, but the first member starts without data and has no cluster to join; remove it'
    - 'spec.template.extraArgs[2]: discovery-srv belongs to another way of finding members than the operator''s; remove it'
    - 'spec.template.extraArgs[3]: config-file makes etcd ignore the operator''s flags; remove it'
    - 'spec.template.extraArgs[4]: proxy makes etcd run as a proxy instead of a member; remove it'
    - 'spec.template.extraArgs[5]: version makes etcd print its version instead of serving; remove it'
    - 'spec.template.extraArgs[6]: help makes etcd print its help and exit; remove it'
- name: a variable
  object: {spec: {template: {env: [{name: ETCD_CONFIG_FILE, value: "/etc/etcd.yaml"}]}}}
  deny: ['spec.template.env[0]: ETCD_CONFIG_FILE makes etcd ignore the operator''s flags; remove it']
- name: an empty variable
  object: {spec: {template: {env: [{name: ETCD_DISCOVERY}]}}}
- name: values that change nothing
  object: {spec: {template: {extraArgs: [proxy=off, discovery-fallback=exit, discovery-srv-name=a, version=false]}}}
- name: existing, once the members have data
  stored: {}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [initial-cluster-state=existing]}}}
- name: new, for one member
  object: {spec: {size: 1, template: {extraArgs: [initial-cluster-state=new, name=orders-etcd-0]}}}
- name: the same once it grows
  stored: {spec: {size: 1, template: {extraArgs: [initial-cluster-state=new, name=orders-etcd-0]}}}
  running: 3.5.33
  object: {spec: {size: 3}}
  deny:
    - 'spec.template.extraArgs[0]: initial-cluster-state would make each member that joins start a cluster of its own; remove it'
    - 'spec.template.extraArgs[1]: name must differ between members, but all of them would get this one value; remove it'
- name: each pod's own name
  object: {spec: {template: {extraArgs: ['name=$(POD)'], env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}}}
- name: a name made from the pod's
  object: {spec: {template: {extraArgs: ['name=etcd-$(POD)'], env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}}}
  deny: ['spec.template.extraArgs[0]: name replaces the value by which the operator and other members know each member; remove it']
- name: the first member's name, from a variable
  object: {spec: {template: {extraArgs: ['name=$(ME)'], env: [{name: ME, value: "orders-etcd-0"}]}}}
  deny: ['spec.template.extraArgs[0]: name must differ between members, but all of them would get this one value; remove it']

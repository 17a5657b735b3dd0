- name: a flag that only starts alike
  object: {spec: {template: {extraArgs: [proxy-dial-timeout=1, initial-cluster-token=a]}}}
- name: one of each kind
  object: {spec: {template: {extraArgs: [name=a, --initial-cluster-state=existing, discovery-srv=a.example, config-file=/etc/etcd.yaml, proxy=on, version, help]}}}
  deny:
    - 'spec.template.extraArgs[0]: name differs between members, but all would get this one value; remove it'
    - 'spec.template.extraArgs[1]: initial-cluster-state differs between members, but all would get this one value; remove it'
    - 'spec.template.extraArgs[2]: discovery-srv belongs to another way of finding members than the operator''s; remove it'
    - 'spec.template.extraArgs[3]: config-file makes etcd ignore the operator''s flags; remove it'
    - 'spec.template.extraArgs[4]: proxy is there to run a proxy in place of a member; remove it'
    - 'spec.template.extraArgs[5]: version is there to print the version in place of serving; remove it'
    - 'spec.template.extraArgs[6]: help makes etcd print its help and exit; remove it'
- name: a variable
  object: {spec: {template: {env: [{name: ETCD_CONFIG_FILE, value: "/etc/etcd.yaml"}]}}}
  deny: ['spec.template.env[0]: ETCD_CONFIG_FILE makes etcd ignore the operator''s flags; remove it']
- name: an empty variable
  object: {spec: {template: {env: [{name: ETCD_DISCOVERY}]}}}

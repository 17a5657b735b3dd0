- name: from 3.5.32
  stored: {spec: {version: 3.5.32}}
  object: {spec: {version: 3.6.14}}
- name: from 3.5.31
  stored: {spec: {version: 3.5.31}}
  object: {spec: {version: 3.6.14}}
  warn: ['spec.version: the members run 3.5.31, but an upgrade to 3.6 should start from 3.5.32 or later; first bring every member to 3.5.33']
- name: from 3.6.11
  stored: {spec: {version: 3.6.11}}
  object: {spec: {version: 3.7.1}}
- name: members on 3.6.10
  stored: {spec: {version: 3.6.14}, status: {members: [{name: orders-etcd-0, role: Leader, version: 3.6.10}]}}
  object: {spec: {version: 3.7.1}}
  warn: ['spec.version: the members run 3.6.10, but an upgrade to 3.7 should start from 3.6.11 or later; first bring every member to 3.6.14']
- name: within 3.6
  stored: {spec: {version: 3.6.0}}
  object: {spec: {version: 3.6.14}}
- name: a flag that the new release lacks
  stored: {spec: {template: {extraArgs: [logger=zap, enable-v2]}}}
  object: {spec: {version: 3.6.14}}
  warn: ['spec.template.extraArgs[1]: etcd 3.6.14 has no flag enable-v2; remove it before a member gets the new image']

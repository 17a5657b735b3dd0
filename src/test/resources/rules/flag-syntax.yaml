- name: every form that the operator takes
  object: {spec: {template: {extraArgs: [logger=zap, "--max-wals = 3 ", "", pre-vote, --enable-pprof=, "\u00a0debug"]}}}
- name: one dash
  object: {spec: {template: {extraArgs: [-logger=zap]}}}
  deny: ['spec.template.extraArgs[0]: "-logger" is not a flag''s name; write logger']
- name: a space for the equals sign
  object: {spec: {template: {extraArgs: ["--snapshot-count 5000"]}}}
  deny: ['spec.template.extraArgs[0]: "snapshot-count 5000" is not a flag''s name; write "snapshot-count=5000"']
- name: several flags in one entry
  object: {spec: {template: {extraArgs: ["--pre-vote --enable-pprof"]}}}
  deny: ['spec.template.extraArgs[0]: "pre-vote --enable-pprof" is not a flag''s name; give each flag an entry of its own, as name=value']
- name: a value as its own entry
  object: {spec: {template: {extraArgs: [--snapshot-count, "5000"]}}}
  deny: ['spec.template.extraArgs[0]: snapshot-count has its value in the next entry, which the operator passes as a flag of its own; join the two entries into "snapshot-count=5000"']
- name: a reference
  object: {spec: {template: {extraArgs: ["$(FLAGS)"]}}}
  deny: ['spec.template.extraArgs[0]: "$(FLAGS)" is not a flag''s name; write the flag''s name, and put $(VAR) in its value']
- name: underscores, and a variable
  object: {spec: {template: {extraArgs: [snapshot_count=1, ETCD_LOG_LEVEL=info]}}}
  deny:
    - 'spec.template.extraArgs[0]: "snapshot_count" is not a flag''s name; write snapshot-count'
    - 'spec.template.extraArgs[1]: "ETCD_LOG_LEVEL" is not a flag''s name; write log-level'
- name: blank
  object: {spec: {template: {extraArgs: [" "]}}}
  deny: ['spec.template.extraArgs[0]: "" is not a flag''s name; write each flag as one entry, name=value']
- name: an empty value
  object: {spec: {template: {extraArgs: [log-level=]}}}
  deny: ['spec.template.extraArgs[0]: log-level needs a value, but has none; give it a value, or remove it']
- name: an empty value that a later entry replaces
  object: {spec: {template: {extraArgs: [log-level=, log-level=info]}}}
- name: an entry that starts with its equals sign
  object: {spec: {template: {extraArgs: ["=5"]}}}
  deny: ['spec.template.extraArgs[0]: "" is not a flag''s name; write each flag as one entry, name=value']
- name: values in entries of their own
  object: {spec: {template: {extraArgs: [--quota-backend-bytes, "8589934592", --log-level, debug, --enable-pprof, "false"]}}}
  deny:
    - 'spec.template.extraArgs[0]: quota-backend-bytes has its value in the next entry, which the operator passes as a flag of its own; join the two entries into "quota-backend-bytes=8589934592"'
    - 'spec.template.extraArgs[2]: log-level has its value in the next entry, which the operator passes as a flag of its own; join the two entries into "log-level=debug"'
    - 'spec.template.extraArgs[4]: enable-pprof has its value in the next entry, which the operator passes as a flag of its own; join the two entries into "enable-pprof=false"'
- name: two flags without values
  object: {spec: {template: {extraArgs: [enable-pprof, strict-reconfig-check]}}}
- name: a name from a variable
  object: {spec: {template: {extraArgs: ['$(FLAG)=3'], env: [{name: FLAG, value: "max-wals"}]}}}
- name: an empty variable for one of the operator's flags
  object: {spec: {template: {extraArgs: ['data-dir=$(E)', 'host-whitelist=$(E)'], env: [{name: E, value: ""}]}}}
  deny: ['spec.template.extraArgs[0]: data-dir gets an empty value, which takes away the operator''s own; remove this entry']

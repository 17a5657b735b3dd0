- name: compaction by time
  object: {spec: {template: {extraArgs: [auto-compaction-retention=72]}}}
- name: compaction by revisions
  object: {spec: {template: {extraArgs: [auto-compaction-mode=revision, auto-compaction-retention=10000]}}}
- name: compaction switched off
  object: {spec: {template: {extraArgs: [auto-compaction-retention=0]}}}
- name: revisions with a duration
  object: {spec: {template: {extraArgs: [auto-compaction-mode=revision, auto-compaction-retention=1h]}}}
  warn: ['spec.template.extraArgs[1]: auto-compaction-retention is a duration, which the mode revision reads as a huge number of revisions, so etcd never compacts; set auto-compaction-mode to periodic, or write the number of revisions to keep']
- name: a mode alone
  object: {spec: {template: {extraArgs: [auto-compaction-mode=periodic]}}}
  warn: ['spec.template.extraArgs[0]: auto-compaction-mode has no retention, so etcd never compacts; set auto-compaction-retention to a value such as 1h']
- name: a mode with a retention of 0
  object: {spec: {template: {extraArgs: [auto-compaction-mode=revision, auto-compaction-retention=0]}}}
  warn: ['spec.template.extraArgs[0]: auto-compaction-mode has no retention, so etcd never compacts; set auto-compaction-retention to a value such as 100000']
- name: revisions taken for hours
  object: {spec: {template: {extraArgs: [auto-compaction-retention=10000]}}}
  warn: ['spec.template.extraArgs[0]: auto-compaction-retention means 10000 hours, so etcd first compacts after 416 days; set auto-compaction-mode to revision, or write a period such as 24h']
- name: hours that overflow
  object: {spec: {template: {extraArgs: [auto-compaction-retention=2562048]}}}
  warn: ['spec.template.extraArgs[0]: auto-compaction-retention means 2562048 hours, which overflows and crashes some starts of etcd; set auto-compaction-mode to revision, or write a period such as 24h']
- name: checks with TLS
  object: {spec: {template: {extraArgs: [client-cert-auth=true, peer-client-cert-auth=true]}}}
- name: checks without TLS
  object: {spec: {secure: null, template: {extraArgs: [client-cert-auth=true, peer-cert-allowed-cn=etcd, peer-client-cert-auth=false]}}}
  warn:
    - 'spec.template.extraArgs[0]: client-cert-auth protects nothing, as clients connect without TLS; remove it, and limit who can reach the port'
    - 'spec.template.extraArgs[1]: peer-cert-allowed-cn protects nothing, as peers connect without TLS; remove it, and limit who can reach the port'
- name: checks switched off beside a CA
  object: {spec: {template: {extraArgs: [client-cert-auth=false], env: [{name: ETCD_PEER_CLIENT_CERT_AUTH, value: "false"}]}}}
  warn:
    - 'spec.template.extraArgs[0]: client-cert-auth is false, but with trusted-ca-file set, etcd still demands a certificate of all clients; remove this setting, and give all clients a certificate'
    - 'spec.template.env[0]: ETCD_PEER_CLIENT_CERT_AUTH is false, but with peer-trusted-ca-file set, etcd still demands a certificate of all peers; remove this setting, and give all peers a certificate'
- name: a plain listener beside a CA
  object: {spec: {template: {extraArgs: ['listen-client-http-urls=http://0.0.0.0:2382']}}}
  warn: ['spec.template.extraArgs[0]: listen-client-http-urls has an http URL, where clients get in without a certificate; use https']
- name: a plain listener on loopback
  object: {spec: {template: {extraArgs: ['listen-client-urls=https://0.0.0.0:2379,http://127.0.0.1:4001']}}}
- name: an automatic certificate beside a real one
  object: {spec: {template: {extraArgs: [auto-tls=true]}}}
  warn: ['spec.template.extraArgs[0]: auto-tls is ignored, as the member has a certificate; remove it']
- name: settings of features that are on
  object: {spec: {version: 3.7.1, template: {extraArgs: [enable-distributed-tracing=true, distributed-tracing-service-name=a, feature-gates=AllAlpha=true, compact-hash-check-time=1h]}}}
- name: settings of features that are off
  object: {spec: {version: 3.7.1, template: {extraArgs: [distributed-tracing-service-name=a, compact-hash-check-time=1h, 'log-rotation-config-json={}', discovery-fallback=exit]}}}
  warn:
    - 'spec.template.extraArgs[0]: distributed-tracing-service-name has no effect without enable-distributed-tracing; remove it'
    - 'spec.template.extraArgs[1]: compact-hash-check-time has no effect without the feature gate CompactHashCheck; remove it'
    - 'spec.template.extraArgs[2]: log-rotation-config-json has no effect without enable-log-rotation; remove it'
    - 'spec.template.extraArgs[3]: discovery-fallback has no effect without a discovery service; remove it'
- name: a relic and an unknown level of metrics
  object: {spec: {template: {extraArgs: [peer-election-timeout=1000, metrics=all]}}}
  warn:
    - 'spec.template.extraArgs[0]: peer-election-timeout is obsolete, and etcd ignores it; remove it'
    - 'spec.template.extraArgs[1]: metrics knows only basic and extensive, not "all"; use one of those'
- name: a variable that is not defined
  object: {spec: {template: {extraArgs: ['initial-cluster-token=$(TOKEN)']}}}
  warn: ['spec.template.extraArgs[0]: initial-cluster-token keeps $(TOKEN) as written, because TOKEN is not defined; define TOKEN under env']
- name: Go's variables, well written
  object: {spec: {template: {env: [{name: GOGC, value: "50"}, {name: GOMAXPROCS, value: "2"}, {name: GOMEMLIMIT, value: "900MiB"}]}}}
- name: Go's variables, ignored or too small
  object: {spec: {template: {env: [{name: GOGC, value: "50%"}, {name: GOMAXPROCS, value: "500m"}, {name: GOMEMLIMIT, value: "900"}]}}}
  warn:
    - 'spec.template.env[2]: GOMEMLIMIT is less than an idle etcd needs, so it would collect garbage without pause; write a size with its unit, such as 900MiB'
    - 'spec.template.env[0]: GOGC is ignored unless it is a whole number or off, not "50%"; write one such as 100'
    - 'spec.template.env[1]: GOMAXPROCS is ignored unless it is a whole number above 0, not "500m"; write one such as 2'
- name: a memory limit that the release predates
  object: {spec: {version: 3.4.13, template: {env: [{name: GOMEMLIMIT, value: "2Gi"}]}}}
  warn: ['spec.template.env[0]: GOMEMLIMIT is ignored by etcd''s own builds of 3.4.13, whose Go is too old; remove it']
- name: a period of more than a year
  object: {spec: {template: {extraArgs: [auto-compaction-retention=10000h]}}}
  warn: ['spec.template.extraArgs[0]: auto-compaction-retention is so long that the database is likely to fill up before etcd compacts; write one such as 24h']
- name: nanoseconds written as revisions
  object: {spec: {template: {extraArgs: [auto-compaction-mode=revision, auto-compaction-retention=3600000000000]}}}
  warn: ['spec.template.extraArgs[1]: auto-compaction-retention is so long that the database is likely to fill up before etcd compacts; write one such as 100000']

- name: Go's spellings
  object: {spec: {template: {extraArgs: [snapshot-count=0x1_000, pre-vote=T, grpc-keepalive-timeout=1h.5m, auto-compaction-retention=08, log-level=WARN, "cors=*"]}}}
- name: values that are filled in later
  object: {spec: {template: {extraArgs: ["snapshot-count=$(ETCD_MAX_WALS)"], env: [{name: ETCD_MAX_WALS, valueFrom: {configMapKeyRef: {name: a, key: b}}}]}}}
- name: a bad value that a later entry replaces
  object: {spec: {template: {extraArgs: [max-wals=x, max-wals=1]}}}
- name: an empty variable, which etcd skips
  object: {spec: {template: {env: [{name: ETCD_MAX_WALS}]}}}
- name: numbers
  object: {spec: {template: {extraArgs: [quota-backend-bytes=8Gi, snapshot-count=1e4, "max-txn-ops=1,024", max-request-bytes=1.5MB, max-wals=-1]}}}
  deny:
    - 'spec.template.extraArgs[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592'
    - 'spec.template.extraArgs[1]: snapshot-count takes a whole number from 0, not "1e4"; write 10000'
    - 'spec.template.extraArgs[2]: max-txn-ops takes a whole number from 0, not "1,024"; write 1024'
    - 'spec.template.extraArgs[3]: max-request-bytes takes a whole number from 0, not "1.5MB"; write 1500000'
    - 'spec.template.extraArgs[4]: max-wals takes a whole number from 0, not "-1"; write it in digits, below 2^64'
- name: units
  object: {spec: {template: {extraArgs: [heartbeat-interval=100ms, election-timeout=1s, auth-token-ttl=5m]}}}
  deny:
    - 'spec.template.extraArgs[0]: heartbeat-interval takes a whole number of milliseconds, not "100ms"; write 100'
    - 'spec.template.extraArgs[1]: election-timeout takes a whole number of milliseconds, not "1s"; write 1000'
    - 'spec.template.extraArgs[2]: auth-token-ttl takes a whole number of seconds, not "5m"; write 300'
- name: booleans
  object: {spec: {template: {extraArgs: [pre-vote=yes, "enable-pprof=\"false\"", enable-v2=2]}}}
  deny:
    - 'spec.template.extraArgs[0]: pre-vote takes true or false, not "yes"; write true'
    - 'spec.template.extraArgs[1]: enable-pprof takes true or false, not "\"false\""; write false'
    - 'spec.template.extraArgs[2]: enable-v2 takes true or false, not "2"; use one of those'
- name: durations
  object: {spec: {template: {extraArgs: [auto-compaction-retention=7d, grpc-keepalive-timeout=20, "backend-batch-interval=5 mins"]}}}
  deny:
    - 'spec.template.extraArgs[0]: auto-compaction-retention takes a whole number or a duration, not "7d"; write 168h'
    - 'spec.template.extraArgs[1]: grpc-keepalive-timeout takes a duration, not "20"; write a number with ms, s, m or h, such as 10s'
    - 'spec.template.extraArgs[2]: backend-batch-interval takes a duration, not "5 mins"; write 5m'
- name: choices
  object: {spec: {template: {extraArgs: [log-level=warning, logger=capnslog, auto-compaction-mode=Revision, tls-min-version=1.2]}}}
  deny:
    - 'spec.template.extraArgs[0]: log-level takes one of debug, info, warn, error, dpanic, panic, fatal, not "warning"; write warn'
    - 'spec.template.extraArgs[1]: logger takes only zap, not "capnslog"; remove it, as etcd has dropped it and now logs only with zap'
    - 'spec.template.extraArgs[2]: auto-compaction-mode takes one of periodic, revision, not "Revision"; write revision'
    - 'spec.template.extraArgs[3]: tls-min-version takes one of TLS1.2, TLS1.3, not "1.2"; write TLS1.2'
- name: a missing value
  object: {spec: {template: {extraArgs: [snapshot-count]}}}
  deny: ['spec.template.extraArgs[0]: snapshot-count takes a whole number from 0, but has no value; write it as snapshot-count=VALUE']
- name: an escaped reference
  object: {spec: {template: {extraArgs: ["max-wals=$$(N)"]}}}
  deny: ['spec.template.extraArgs[0]: max-wals takes a whole number from 0, not "$(N)"; write it in digits, below 2^64']
- name: URLs
  object: {spec: {template: {extraArgs: ["listen-metrics-urls=http://metrics:2381", "cors=https://app.example", "advertise-client-urls=https://etcd.example:2379/"]}}}
  deny:
    - 'spec.template.extraArgs[0]: listen-metrics-urls takes an IP address or localhost as the host, not "metrics"; use 0.0.0.0 for all interfaces'
    - 'spec.template.extraArgs[1]: cors takes URLs with a scheme, a host and a port, not "https://app.example"; write each as http://HOST:PORT or https://HOST:PORT, between commas'
    - 'spec.template.extraArgs[2]: advertise-client-urls takes URLs without a path, not "https://etcd.example:2379/"; end each at its port'
- name: an advertised URL with no host
  object: {spec: {template: {extraArgs: ["advertise-client-urls=https://:2379"]}}}
  deny: ['spec.template.extraArgs[0]: advertise-client-urls takes URLs with a host, not "https://:2379"; write the member''s name before the port']
- name: tokens
  object: {spec: {template: {extraArgs: ["auth-token=jwt,priv-key=/k"]}}}
  deny: ['spec.template.extraArgs[0]: auth-token needs a sign-method for jwt, not ""; set one such as sign-method=RS256']
- name: a suite
  object: {spec: {template: {extraArgs: ["cipher-suites=TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, TLS_AES_128_GCM_SHA256"]}}}
  deny: ['spec.template.extraArgs[0]: cipher-suites takes this release''s names of suites, not " TLS_AES_128_GCM_SHA256"; write them as in TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, with no space after a comma']
- name: suites that HTTP/2 cannot use
  object: {spec: {template: {extraArgs: [cipher-suites=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384]}}}
  deny: ['spec.template.extraArgs[0]: cipher-suites lacks the suite that HTTP/2 requires; add TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 at the front']
- name: values that crash etcd
  object: {spec: {template: {extraArgs: [max-snapshots=18446744073709551615, quota-backend-bytes=1125899906842624, auto-compaction-retention=1ns]}}}
  deny:
    - 'spec.template.extraArgs[0]: max-snapshots needs a value that etcd can compute with, not "18446744073709551615"; use 0 for no limit'
    - 'spec.template.extraArgs[1]: quota-backend-bytes needs a value that etcd can compute with, not "1125899906842624"; use a size that fits the volume, such as 2147483648'
    - 'spec.template.extraArgs[2]: auto-compaction-retention needs a value that etcd can compute with, not "1ns"; use a period such as 30m'
- name: a variable
  object: {spec: {template: {env: [{name: ETCD_QUOTA_BACKEND_BYTES, value: "8Gi"}]}}}
  deny: ['spec.template.env[0]: ETCD_QUOTA_BACKEND_BYTES takes a whole number, not "8Gi"; write 8589934592']
- name: a log file with the old logger
  object: {spec: {version: 3.4.16, template: {extraArgs: [log-outputs=/var/lib/etcd/log]}}}
  deny: ['spec.template.extraArgs[0]: log-outputs takes just one of default, stdout and stderr with this release''s default logger; use one of those']
- name: rotation without a file
  object: {spec: {template: {extraArgs: [enable-log-rotation]}}}
  deny: ['spec.template.extraArgs[0]: enable-log-rotation needs one file in log-outputs; name one, or remove this']
- name: TLS for metrics without a certificate
  object: {spec: {secure: null, template: {extraArgs: ["listen-metrics-urls=https://0.0.0.0:2381"]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls asks for TLS, but the member has no certificate for it; use http']
- name: TLS versions
  object: {spec: {template: {extraArgs: [tls-min-version=TLS1.3, tls-max-version=TLS1.2]}}}
  deny: ['spec.template.extraArgs[1]: tls-max-version is below tls-min-version; use TLS1.3, or remove it']
- name: suites with TLS 1.3
  object: {spec: {template: {extraArgs: [tls-min-version=TLS1.3, cipher-suites=TLS_AES_128_GCM_SHA256]}}}
  deny: ['spec.template.extraArgs[1]: cipher-suites cannot be set while only TLS1.3 is allowed; remove it']
- name: half a pair
  object: {spec: {template: {extraArgs: [client-cert-file=/c.pem]}}}
  deny: ['spec.template.extraArgs[0]: client-cert-file needs client-key-file; add that, or remove this']
- name: a name and a host for peers
  object: {spec: {template: {extraArgs: [peer-cert-allowed-cn=a, peer-cert-allowed-hostname=b]}}}
  deny: ['spec.template.extraArgs[1]: peer-cert-allowed-hostname cannot be set beside peer-cert-allowed-cn; remove one of them']
- name: the same with automatic TLS, which drops both
  object: {spec: {secure: null, template: {extraArgs: [peer-cert-allowed-cn=a, peer-cert-allowed-hostname=b, peer-auto-tls]}}}
- name: persisting no checkpoints
  object: {spec: {template: {extraArgs: [experimental-enable-lease-checkpoint-persist]}}}
  deny: ['spec.template.extraArgs[0]: experimental-enable-lease-checkpoint-persist persists lease checkpoints, which are off; set experimental-enable-lease-checkpoint to true']
- name: checkpoints with the old logger
  object: {spec: {version: 3.4.23, template: {extraArgs: [experimental-enable-lease-checkpoint]}}}
  deny: ['spec.template.extraArgs[0]: experimental-enable-lease-checkpoint crashes this release''s default logger; add logger=zap']
- name: a sampling rate
  object: {spec: {version: 3.6.14, template: {extraArgs: [enable-distributed-tracing, distributed-tracing-sampling-rate=-1]}}}
  deny: ['spec.template.extraArgs[1]: distributed-tracing-sampling-rate takes samples per million, not "-1"; use 0 to 1000000']
- name: a flag beside its successor
  object: {spec: {version: 3.6.14, template: {extraArgs: [experimental-memory-mlock, memory-mlock]}}}
  deny: ['spec.template.extraArgs[0]: experimental-memory-mlock cannot be set beside memory-mlock, which replaces it; remove it']
- name: gates
  object: {spec: {version: 3.6.14, template: {extraArgs: ["feature-gates=LeaseCheckpoint=true, LeaseCheckpointPersist=1"]}}}
- name: a later release's gate
  object: {spec: {version: 3.6.14, template: {extraArgs: [feature-gates=PriorityRequest=true]}}}
  deny: ['spec.template.extraArgs[0]: feature-gates takes this release''s gates, not "PriorityRequest"; use one of CompactHashCheck, InitialCorruptCheck, LeaseCheckpoint, LeaseCheckpointPersist, SetMemberLocalAddr, StopGRPCServiceOnDefrag, TxnModeWriteWithSharedBuffer']
- name: a flag beside its gate
  object: {spec: {version: 3.6.14, template: {extraArgs: [experimental-initial-corrupt-check, feature-gates=InitialCorruptCheck=true]}}}
  deny: ['spec.template.extraArgs[0]: experimental-initial-corrupt-check cannot be set beside feature-gates=InitialCorruptCheck, which replaces it; remove it']
- name: a choice that a newer release may have
  object: {spec: {version: 3.8.0, template: {extraArgs: [log-level=trace]}}}
- name: a number on a newer release
  object: {spec: {version: 3.8.0, template: {extraArgs: [max-wals=x]}}}
  deny: ['spec.template.extraArgs[0]: max-wals takes a whole number from 0, not "x"; write it in digits, below 2^64']
- name: a negative retention, before etcd refused it
  object: {spec: {version: 3.4.9, template: {extraArgs: [auto-compaction-retention=-1]}}}
- name: a negative retention
  object: {spec: {version: 3.4.10, template: {extraArgs: [auto-compaction-retention=-1]}}}
  deny: ['spec.template.extraArgs[0]: auto-compaction-retention takes a whole number or a duration, not "-1"; write a period such as 30m or 24h']
- name: a log file on 3.3
  object: {spec: {version: 3.3.27, template: {extraArgs: [log-output=/log]}}}
  deny: ['spec.template.extraArgs[0]: log-output takes just one of default, stdout and stderr; use one of those']
- name: the same, after levels that make etcd skip it
  object: {spec: {version: 3.3.27, template: {extraArgs: [log-output=/log, log-package-levels=raft]}}}
- name: a stored value changes to another bad one
  stored: {spec: {template: {extraArgs: [max-wals=x]}}}
  object: {spec: {template: {extraArgs: [max-wals=y]}}}
  deny: ['spec.template.extraArgs[0]: max-wals takes a whole number from 0, not "y"; write it in digits, below 2^64']
- name: two faults in logging
  object: {spec: {template: {extraArgs: [enable-log-rotation, "log-outputs=default,/a,/b"]}}}
  deny:
    - 'spec.template.extraArgs[1]: log-outputs takes default or systemd/journal only on its own; write stderr in its place'
    - 'spec.template.extraArgs[0]: enable-log-rotation needs one file in log-outputs; name one, or remove this'
- name: the v2 API beside its deprecation
  object: {spec: {template: {extraArgs: [enable-v2, v2-deprecation=write-only]}}}
  deny: ['spec.template.extraArgs[0]: enable-v2 needs v2-deprecation=not-yet; remove one of the two']
- name: less than a millisecond
  object: {spec: {template: {extraArgs: [heartbeat-interval=500us]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval takes a whole number of milliseconds, not "500us"; write it in digits']
- name: a file flag with no value
  object: {spec: {template: {extraArgs: [--key-file]}}}
  deny: ['spec.template.extraArgs[0]: key-file names no file; write it as key-file=PATH']
- name: several outputs in the old flag
  object: {spec: {version: 3.4.13, template: {extraArgs: [logger=zap, "log-output=stdout,stderr"]}}}
  deny: ['spec.template.extraArgs[1]: log-output clashes with its successor; set only log-outputs']
- name: a count of log files that overflows harmlessly
  object: {spec: {template: {extraArgs: [max-wals=9223372036854775808]}}}
- name: a forbidden suite first, with an old Go
  object: {spec: {version: 3.4.13, template: {extraArgs: ["cipher-suites=TLS_RSA_WITH_AES_128_CBC_SHA,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"]}}}
  deny: ['spec.template.extraArgs[0]: cipher-suites lists a suite that HTTP/2 forbids before one that it approves; put the ECDHE suites with GCM or POLY1305 first']
- name: a forbidden suite last, with an old Go
  object: {spec: {version: 3.4.13, template: {extraArgs: ["cipher-suites=TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,TLS_RSA_WITH_AES_128_CBC_SHA"]}}}
- name: a forbidden suite first, with a later Go
  object: {spec: {template: {extraArgs: ["cipher-suites=TLS_RSA_WITH_AES_128_CBC_SHA,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"]}}}
- name: no suite for HTTP/2, and no TLS to need one
  object: {spec: {version: 3.4.13, secure: null, template: {extraArgs: [cipher-suites=TLS_RSA_WITH_AES_128_CBC_SHA]}}}
- name: a count of snapshots that overflows
  object: {spec: {version: 3.4.13, template: {extraArgs: [max-snapshots=9223372036854775808]}}}
  deny: ['spec.template.extraArgs[0]: max-snapshots needs a value that etcd can compute with, not "9223372036854775808"; use 0 for no limit']
- name: the one count of snapshots that 3.6 survives
  object: {spec: {version: 3.6.14, template: {extraArgs: [max-snapshots=9223372036854775808]}}}
- name: no limit on snapshots
  object: {spec: {version: 3.4.13, template: {extraArgs: [max-snapshots=0]}}}
- name: a quota that just fills the address space
  object: {spec: {version: 3.4.13, template: {extraArgs: [quota-backend-bytes=255886342464233]}}}
  deny: ['spec.template.extraArgs[0]: quota-backend-bytes needs a value that etcd can compute with, not "255886342464233"; use a size that fits the volume, such as 2147483648']
- name: a quota one byte below that
  object: {spec: {template: {extraArgs: [quota-backend-bytes=255886342464232]}}}
- name: the shortest period of compaction
  object: {spec: {template: {extraArgs: [auto-compaction-retention=10ns]}}}
- name: a retention of zero
  object: {spec: {version: 3.4.13, template: {extraArgs: [auto-compaction-retention=00]}}}
- name: a retention past 64 bits
  object: {spec: {version: 3.4.13, template: {extraArgs: [auto-compaction-retention=9223372036854775808]}}}
  deny: ['spec.template.extraArgs[0]: auto-compaction-retention takes a whole number or a duration, not "9223372036854775808"; write a period such as 30m or 24h']
- name: an empty entry among the gates
  object: {spec: {version: 3.6.14, template: {extraArgs: ["feature-gates=LeaseCheckpoint=true,,"]}}}
- name: a gate with no state
  object: {spec: {version: 3.6.14, template: {extraArgs: [feature-gates=LeaseCheckpoint]}}}
  deny: ['spec.template.extraArgs[0]: feature-gates takes Name=true or Name=false, not "LeaseCheckpoint"; write each gate that way']
- name: checkpoints persisted by gate, but off
  object: {spec: {version: 3.6.14, template: {extraArgs: [feature-gates=LeaseCheckpointPersist=true]}}}
  deny: ['spec.template.extraArgs[0]: feature-gates persists lease checkpoints, which are off; set the gate LeaseCheckpoint to true']
- name: the last state of a gate wins
  object: {spec: {version: 3.6.14, template: {extraArgs: ["feature-gates=LeaseCheckpoint=false,LeaseCheckpointPersist=true,LeaseCheckpoint=true"]}}}
- name: the last state of a gate is off
  object: {spec: {version: 3.6.14, template: {extraArgs: ["feature-gates=LeaseCheckpoint=true,LeaseCheckpointPersist=true,LeaseCheckpoint=false"]}}}
  deny: ['spec.template.extraArgs[0]: feature-gates persists lease checkpoints, which are off; set the gate LeaseCheckpoint to true']
- name: an experimental flag without its successor
  object: {spec: {version: 3.6.14, template: {extraArgs: [experimental-compaction-batch-limit=500]}}}
- name: an experimental flag beside a successor of zero
  object: {spec: {version: 3.6.14, template: {extraArgs: [experimental-warning-unary-request-duration=1s, warning-unary-request-duration=0s]}}}
- name: the highest sampling rate
  object: {spec: {version: 3.6.14, template: {extraArgs: [enable-distributed-tracing, distributed-tracing-sampling-rate=1000000]}}}
- name: a sampling rate of zero
  object: {spec: {version: 3.6.14, template: {extraArgs: [enable-distributed-tracing, distributed-tracing-sampling-rate=0]}}}
- name: a sampling rate too high, with tracing off
  object: {spec: {version: 3.6.14, template: {extraArgs: [enable-distributed-tracing=false, distributed-tracing-sampling-rate=1000001]}}}
- name: an experimental sampling rate on 3.6
  object: {spec: {version: 3.6.14, template: {extraArgs: [experimental-enable-distributed-tracing, experimental-distributed-tracing-sampling-rate=1000001]}}}
  deny: ['spec.template.extraArgs[1]: experimental-distributed-tracing-sampling-rate takes samples per million, not "1000001"; use 0 to 1000000']
- name: an experimental sampling rate that 3.5 checks
  object: {spec: {template: {extraArgs: [experimental-enable-distributed-tracing, experimental-distributed-tracing-sampling-rate=1000001]}}}
  deny: ['spec.template.extraArgs[1]: experimental-distributed-tracing-sampling-rate takes samples per million, not "1000001"; use 0 to 1000000']
- name: debug hides a wrong level from the old logger
  object: {spec: {version: 3.4.13, template: {extraArgs: [debug, log-level=loud]}}}
- name: debug hides nothing from zap
  object: {spec: {version: 3.4.13, template: {extraArgs: [debug, logger=zap, log-level=loud]}}}
  deny: ['spec.template.extraArgs[2]: log-level takes one of debug, info, warn, error, dpanic, panic, fatal, not "loud"; use one of those']
- name: debug that is off hides nothing
  object: {spec: {version: 3.4.13, template: {extraArgs: [debug=false, log-level=loud]}}}
  deny: ['spec.template.extraArgs[1]: log-level takes one of debug, info, warn, error, dpanic, panic, fatal, not "loud"; use one of those']
- name: as many outputs in the old flag as in the new
  object: {spec: {version: 3.4.13, template: {extraArgs: [logger=zap, "log-output=stdout,stderr", "log-outputs=stderr,/tmp/etcd.log"]}}}
  deny: ['spec.template.extraArgs[1]: log-output clashes with its successor; set only log-outputs']
- name: the same output in both flags
  object: {spec: {version: 3.4.13, template: {extraArgs: [log-output=stdout, log-outputs=stdout]}}}
  deny: ['spec.template.extraArgs[0]: log-output clashes with its successor; set only log-outputs']
- name: one stream with the old logger
  object: {spec: {version: 3.4.13, template: {extraArgs: [log-outputs=stdout]}}}
- name: default beside another output
  object: {spec: {template: {extraArgs: ["log-outputs=default,stderr"]}}}
  deny: ['spec.template.extraArgs[0]: log-outputs takes default or systemd/journal only on its own; write stderr in its place']
- name: default as the only output
  object: {spec: {template: {extraArgs: [log-outputs=default]}}}
- name: two streams with zap
  object: {spec: {template: {extraArgs: ["log-outputs=stdout,stderr"]}}}
- name: rotation of one file
  object: {spec: {template: {extraArgs: [enable-log-rotation, log-outputs=/tmp/etcd.log]}}}
- name: two letters that start a choice
  object: {spec: {template: {extraArgs: [log-level=de]}}}
  deny: ['spec.template.extraArgs[0]: log-level takes one of debug, info, warn, error, dpanic, panic, fatal, not "de"; use one of those']
- name: a wrong number that is no amount
  object: {spec: {template: {extraArgs: [snapshot-count=many]}}}
  deny: ['spec.template.extraArgs[0]: snapshot-count takes a whole number from 0, not "many"; write it in digits, below 2^64']
- name: a fraction that no whole number spells
  object: {spec: {template: {extraArgs: [snapshot-count=1.5]}}}
  deny: ['spec.template.extraArgs[0]: snapshot-count takes a whole number from 0, not "1.5"; write it in digits, below 2^64']
- name: a peer certificate without its key
  object: {spec: {version: 3.4.13, secure: null, template: {extraArgs: [peer-cert-file=/tls/peer.crt]}}}
  deny: ['spec.template.extraArgs[0]: peer-cert-file needs peer-key-file; add that, or remove this']
- name: a server certificate without its key, never loaded
  object: {spec: {version: 3.4.13, secure: null, template: {extraArgs: [cert-file=/tls/server.crt]}}}
- name: a server certificate without its key, for TLS metrics
  object: {spec: {version: 3.4.13, secure: null, template: {extraArgs: [cert-file=/tls/server.crt, "listen-metrics-urls=https://0.0.0.0:2381"]}}}
  deny: ['spec.template.extraArgs[0]: cert-file needs key-file; add that, or remove this']
- name: TLS on a socket file without a certificate
  object: {spec: {version: 3.4.13, secure: null, template: {extraArgs: ["listen-metrics-urls=unixs://metrics:2381"]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls asks for TLS, but the member has no certificate for it; use http']
- name: a socket file by its path
  object: {spec: {template: {extraArgs: ["listen-metrics-urls=unix:///tmp/metrics.sock"]}}}
- name: a socket file by its path, before that was allowed
  object: {spec: {version: 3.4.13, template: {extraArgs: ["listen-metrics-urls=unix:///tmp/metrics.sock"]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls takes URLs with a scheme, a host and a port, not "unix:///tmp/metrics.sock"; write each as http://HOST:PORT or https://HOST:PORT, between commas']
- name: the highest port
  object: {spec: {version: 3.4.13, template: {extraArgs: ["listen-metrics-urls=http://0.0.0.0:65535"]}}}
- name: any free port
  object: {spec: {version: 3.4.13, template: {extraArgs: ["listen-metrics-urls=http://0.0.0.0:0"]}}}
- name: a time between checks above zero
  object: {spec: {version: 3.6.14, template: {extraArgs: [compact-hash-check-time=1ns]}}}
- name: a time between checks of zero
  object: {spec: {version: 3.6.14, template: {extraArgs: [compact-hash-check-time=0s]}}}
  deny: ['spec.template.extraArgs[0]: compact-hash-check-time takes a duration above 0, not "0s"; write one such as 1m']
- name: an unknown kind of token
  object: {spec: {version: 3.4.13, template: {extraArgs: [auth-token=oauth]}}}
  deny: ['spec.template.extraArgs[0]: auth-token must start with simple or jwt; write simple, or jwt,sign-method=RS256,priv-key=FILE']
- name: a token option given twice
  object: {spec: {version: 3.4.13, template: {extraArgs: ["auth-token=jwt,ttl=5m,ttl=6m"]}}}
  deny: ['spec.template.extraArgs[0]: auth-token takes each option once, as name=value; correct or remove the option ttl']
- name: a token lifetime that is no duration
  object: {spec: {version: 3.4.13, template: {extraArgs: ["auth-token=jwt,sign-method=RS256,priv-key=/key,ttl=5"]}}}
  deny: ['spec.template.extraArgs[0]: auth-token takes a duration as its ttl, not "5"; write one such as 5m']
- name: a token without a key
  object: {spec: {version: 3.4.13, template: {extraArgs: ["auth-token=jwt,sign-method=RS256,ttl=5m"]}}}
  deny: ['spec.template.extraArgs[0]: auth-token needs a key for jwt; add priv-key=FILE']
- name: a token with all its options
  object: {spec: {template: {extraArgs: ["auth-token=jwt,sign-method=RS256,priv-key=/key,ttl=5m"]}}}
- name: a reference that never closes
  object: {spec: {template: {extraArgs: ["snapshot-count=$(COUNT"]}}}
  deny: ['spec.template.extraArgs[0]: snapshot-count takes a whole number from 0, not "$(COUNT"; write it in digits, below 2^64']
- name: a variable that is not defined
  object: {spec: {template: {extraArgs: ['listen-metrics-urls=http://$(POD_IP):2381']}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls takes an IP address or localhost as the host, not "$(POD_IP)", which stays as written because POD_IP is not defined; define POD_IP under env']
- name: a variable that is defined further down
  object: {spec: {template: {env: [{name: ETCD_MAX_WALS, value: "$(N)"}, {name: N, value: "3"}]}}}
  deny: ['spec.template.env[0]: ETCD_MAX_WALS takes a whole number from 0, not "$(N)", which stays as written because N is not defined; define N above this entry']
- name: variables that build on each other
  object: {spec: {template: {extraArgs: ['max-wals=$(B)'], env: [{name: A, value: "1"}, {name: B, value: "$(A)0"}]}}}
- name: a variable with a bad value
  object: {spec: {template: {extraArgs: ['quota-backend-bytes=$(QUOTA)'], env: [{name: QUOTA, value: "8Gi"}]}}}
  deny: ['spec.template.extraArgs[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592']
- name: an empty variable
  object: {spec: {template: {extraArgs: ['max-wals=$(N)', 'cors=$(N)', 'listen-metrics-urls=$(N)'], env: [{name: N, value: ""}]}}}
  deny:
    - 'spec.template.extraArgs[0]: max-wals takes a whole number from 0, not ""; write it in digits, below 2^64'
    - 'spec.template.extraArgs[1]: cors has an empty value, which etcd refuses; give it a value, or remove it'
- name: a Service's variable and a Secret's
  object: {spec: {template: {extraArgs: ['max-wals=$(DB_SERVICE_PORT)', 'snapshot-count=$(N)'], env: [{name: N, valueFrom: {secretKeyRef: {name: s, key: k}}}]}}}
- name: the pod's address without a scheme
  object: {spec: {template: {extraArgs: ['listen-metrics-urls=$(POD_IP):2381'], env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]}}}
  deny: ['spec.template.extraArgs[0]: listen-metrics-urls takes URLs with a scheme, a host and a port, not "‹pod-IP›:2381"; write each as http://HOST:PORT or https://HOST:PORT, between commas']
- name: a value in an entry of its own, which flag-syntax reports
  object: {spec: {template: {extraArgs: [--snapshot-count, "10000"]}}}
- name: sizes for a flag in megabytes
  object: {spec: {version: 3.7.1, template: {extraArgs: [bootstrap-defrag-threshold-megabytes=100MB]}}}
  deny: ['spec.template.extraArgs[0]: bootstrap-defrag-threshold-megabytes takes a whole number from 0, not "100MB"; write 100']
- name: gigabytes for that flag
  object: {spec: {template: {extraArgs: [experimental-bootstrap-defrag-threshold-megabytes=1Gi]}}}
  deny: ['spec.template.extraArgs[0]: experimental-bootstrap-defrag-threshold-megabytes takes a whole number from 0, not "1Gi"; write 1024']
- name: units on counts
  object: {spec: {template: {extraArgs: [snapshot-count=5m, max-txn-ops=10k, max-wals=1Gi]}}}
  deny:
    - 'spec.template.extraArgs[0]: snapshot-count takes a whole number from 0, not "5m"; write it in digits, such as 5000000 if you mean millions'
    - 'spec.template.extraArgs[1]: max-txn-ops takes a whole number from 0, not "10k"; write 10000'
    - 'spec.template.extraArgs[2]: max-wals takes a whole number from 0, not "1Gi"; write it in digits, below 2^64'
- name: days for a retention in revisions
  object: {spec: {template: {extraArgs: [auto-compaction-mode=revision, auto-compaction-retention=7d]}}}
  deny: ['spec.template.extraArgs[1]: auto-compaction-retention takes a whole number or a duration, not "7d"; write a period such as 24h, and set auto-compaction-mode to periodic, or write the number of revisions to keep']
- name: a heartbeat that needs a longer election timeout
  object: {spec: {template: {extraArgs: [heartbeat-interval=1s]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval takes a whole number of milliseconds, not "1s"; write 1000, and set election-timeout to 5000']
- name: an election timeout that needs a shorter heartbeat
  object: {spec: {template: {extraArgs: [election-timeout=200ms]}}}
  deny: ['spec.template.extraArgs[0]: election-timeout takes a whole number of milliseconds, not "200ms"; write 200, and set heartbeat-interval to 40']
- name: a heartbeat that no election timeout allows
  object: {spec: {template: {extraArgs: [heartbeat-interval=5m]}}}
  deny: ['spec.template.extraArgs[0]: heartbeat-interval takes a whole number of milliseconds, not "5m"; remove it, since 300000 would be refused too, as heartbeat-interval is 300000 ms, more than a fifth of the election timeout of 1000 ms']
- name: a yes that could not be true
  object: {spec: {template: {extraArgs: [enable-log-rotation=yes, force-new-cluster=yes]}}}
  deny:
    - 'spec.template.extraArgs[0]: enable-log-rotation takes true or false, not "yes"; remove it, since true would be refused too, as enable-log-rotation needs one file in log-outputs'
    - 'spec.template.extraArgs[1]: force-new-cluster takes true or false, not "yes"; remove it, unless you are recovering a cluster of one member'
- name: Go's memory limit in Kubernetes' unit
  object: {spec: {template: {env: [{name: GOMEMLIMIT, value: "2Gi"}]}}}
  deny: ['spec.template.env[0]: GOMEMLIMIT takes a whole number with B, KiB, MiB, GiB or TiB, not "2Gi"; write 2GiB']
- name: Go's memory limit with a fraction
  object: {spec: {template: {env: [{name: GOMEMLIMIT, value: "1.5GiB"}]}}}
  deny: ['spec.template.env[0]: GOMEMLIMIT takes a whole number with B, KiB, MiB, GiB or TiB, not "1.5GiB"; write 1610612736']
- name: a log in the folder of the data
  object: {spec: {template: {extraArgs: [wal-dir=/var/lib/etcd/]}}}
  deny: ['spec.template.extraArgs[0]: wal-dir holds the data of data-dir, and etcd empties that folder to create its log; remove this setting']
- name: data inside the folder of the log
  object: {spec: {template: {extraArgs: [wal-dir=/var/lib/etcd, data-dir=/var/lib/etcd/data]}}}
  deny: ['spec.template.extraArgs[0]: wal-dir holds the data of data-dir, and etcd empties that folder to create its log; remove this setting']
- name: an empty log output
  object: {spec: {template: {extraArgs: ['log-outputs=stderr,']}}}
  deny: ['spec.template.extraArgs[0]: log-outputs takes stdout, stderr and paths of files, not ""; remove that part of the list']
- name: a log output with a scheme
  object: {spec: {template: {extraArgs: ['log-outputs=udp://logs:514']}}}
  deny: ['spec.template.extraArgs[0]: log-outputs takes stdout, stderr and paths of files, not "udp://logs:514"; remove that part of the list']
- name: settings of log rotation that are no JSON
  object: {spec: {template: {extraArgs: [enable-log-rotation=true, log-outputs=/var/lib/etcd/log, 'log-rotation-config-json={maxsize: 100}']}}}
  deny: ['spec.template.extraArgs[2]: log-rotation-config-json takes a JSON object, not "{maxsize: 100}"; write one such as {"maxsize": 100, "compress": true}, with no quotes around it']
- name: settings of log rotation that set nothing
  object: {spec: {template: {extraArgs: [enable-log-rotation=true, log-outputs=/var/lib/etcd/log, 'log-rotation-config-json={}']}}}
  deny: ['spec.template.extraArgs[2]: log-rotation-config-json takes at least one key that it knows, not "{}"; write one such as {"maxsize": 100, "compress": true}, with no quotes around it']
- name: a certificate for no years
  object: {spec: {secure: null, template: {extraArgs: [peer-auto-tls=true, self-signed-cert-validity=0]}}}
  deny: ['spec.template.extraArgs[1]: self-signed-cert-validity is 0 years, so peer-auto-tls cannot generate a certificate; use 1 or more']
- name: a gate that AllAlpha sets beside its old flag
  object: {spec: {version: 3.6.14, template: {extraArgs: [experimental-initial-corrupt-check=true, feature-gates=AllAlpha=true]}}}
  deny: ['spec.template.extraArgs[0]: experimental-initial-corrupt-check cannot be set beside feature-gates=InitialCorruptCheck, which replaces it; remove it']
- name: a gate that AllAlpha leaves without its partner
  object: {spec: {version: 3.7.1, template: {extraArgs: ['feature-gates=AllAlpha=true,LeaseCheckpoint=false']}}}
  deny: ['spec.template.extraArgs[0]: feature-gates persists lease checkpoints, which are off; set the gate LeaseCheckpoint to true']
- name: the pod's address in brackets
  object: {spec: {template: {extraArgs: ['listen-metrics-urls=http://[$(POD_IP)]:2381'], env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]}}}

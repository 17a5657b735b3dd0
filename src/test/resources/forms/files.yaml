# The cases of FileFormsTest. Each has the `text` of a file and what check `says` about it, without the file's path.
# `file` is the file's name, `old` its earlier text, and `etcd` the value of --etcd-version.
- name: kubeadm v1beta3 with a map
  text: |
    apiVersion: kubeadm.k8s.io/v1beta3
    kind: ClusterConfiguration
    kubernetesVersion: v1.30.0
    etcd:
      local:
        extraArgs: {quota-backend-bytes: 8Gi}
  says:
    - '6: deny: etcd.local.extraArgs[quota-backend-bytes]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592 [flag-value]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: kubeadm with a number for a value
  text: |
    apiVersion: kubeadm.k8s.io/v1beta3
    kind: ClusterConfiguration
    kubernetesVersion: v1.30.0
    etcd:
      local:
        extraArgs: {snapshot-count: 5000}
  says:
    - '6: deny: etcd.local.extraArgs[snapshot-count]: expected a string but found the number 5000; put it in quotes [field-type]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: kubeadm with a flag that the new Kubernetes stops, across API versions
  old: |
    apiVersion: kubeadm.k8s.io/v1beta3
    kind: ClusterConfiguration
    kubernetesVersion: v1.33.0
    etcd:
      local:
        extraArgs: {proxy-refresh-interval: "70000"}
  text: |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    kubernetesVersion: v1.34.0
    etcd:
      local:
        extraArgs: [{name: proxy-refresh-interval, value: "70000"}]
  says:
    - '3: warn: kubernetesVersion: the members run 3.5.21, but an upgrade to 3.6 should start from 3.5.32 or later; first bring every member to 3.5.35 [upgrade-prerequisite]'
    - '6: deny: etcd.local.extraArgs[0]: etcd 3.6.4 has no flag "proxy-refresh-interval"; remove it, as etcd has dropped it along with the v2 proxy [flag-unknown]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: kubeadm with another dataDir
  old: |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    kubernetesVersion: v1.34.0
  text: |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    kubernetesVersion: v1.34.0
    etcd: {local: {dataDir: /data}}
  says:
    - '4: warn: etcd.local.dataDir: the data folder moves to "/data", where the member would not find its data (not blocking, as the data may have been moved too); keep the stored value [flag-data-dir]'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: kubeadm with a version that is only a label
  etcd: "3.6"
  text: |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    kubernetesVersion: stable
    etcd:
      local:
        extraArgs: [{name: enable-v2, value: "true"}]
  says:
    - '6: deny: etcd.local.extraArgs[0]: etcd 3.6.16 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API [flag-unknown]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: kubeadm with an external etcd
  text: |
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    kubernetesVersion: v1.34.0
    etcd: {external: {endpoints: [a]}}
  says:
    - '0 checked, 0 denied, 0 warned, 1 skipped'
- name: a template of a control plane
  text: |
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlaneTemplate
    metadata: {name: base}
    spec: {template: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: {max-wals: many}}}}}}}}
  says:
    - '4: deny: base: spec.template.spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[max-wals]: max-wals takes a whole number from 0, not "many"; write it in digits, below 2^64 [flag-value]'
    - '4: note: base: spec.template.spec.version: the release of etcd is not stated, so only what fails on every release is denied; name the release with check --etcd-version'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: a sound configuration file
  etcd: "3.6.5"
  text: |
    name: a
    DATA-DIR: /var/lib/etcd
    wal-dir:
    listen-client-urls: http://0.0.0.0:2379
    log-outputs: [stderr]
    grpc-keepalive-timeout: 20000000000
    quota-backend-bytes: 1e9
  says:
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: values of the wrong type
  text: |
    quota-backend-bytes: 8Gi
    snapshot-count: "10000"
    grpc-keepalive-timeout: 20s
    auto-compaction-retention: 1
    initial-cluster-token: 123
    listen-client-urls: [http://0.0.0.0:2379]
    log-outputs: stderr
    enable-pprof: "true"
    client-transport-security: on
    max-wals: 1.5
  says:
    - '1: deny: quota-backend-bytes: quota-backend-bytes must be a whole number in etcd''s configuration file, but is the string "8Gi"; write 8589934592 [flag-value]'
    - '2: deny: snapshot-count: snapshot-count must be a whole number in etcd''s configuration file, but is the string "10000"; write 10000 without quotes [flag-value]'
    - '3: deny: grpc-keepalive-timeout: grpc-keepalive-timeout must be a whole number of nanoseconds in etcd''s configuration file, but is the string "20s"; write 20000000000 [flag-value]'
    - '4: deny: auto-compaction-retention: auto-compaction-retention must be a string in etcd''s configuration file, but is the number 1; put it in quotes [flag-value]'
    - '5: deny: initial-cluster-token: initial-cluster-token must be a string in etcd''s configuration file, but is a whole number; put it in quotes [flag-value]'
    - '6: deny: listen-client-urls: listen-client-urls must be a string in etcd''s configuration file, but is a list of strings; write a single string, with commas between its parts [flag-value]'
    - '7: deny: log-outputs: log-outputs must be a list of strings in etcd''s configuration file, but is the string "stderr"; write [stderr] [flag-value]'
    - '8: deny: enable-pprof: enable-pprof must be true or false in etcd''s configuration file, but is the string "true"; write true without quotes [flag-value]'
    - '9: deny: client-transport-security: client-transport-security must be a section of keys in etcd''s configuration file, but is the boolean true; indent its keys below it [flag-value]'
    - '10: deny: max-wals: max-wals must be a whole number in etcd''s configuration file, but is the number 1.5; write it in digits, below 2^64 [flag-value]'
    - '1: note: the release of etcd is not stated, so only what fails on every release is denied; name the release with check --etcd-version'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: keys that etcd ignores
  etcd: "3.6.5"
  text: |
    name: a
    listen-client-urls: http://0.0.0.0:2379
    quota-backend-byte: 1
    snapshot_count: 1
    peer-cert-file: /a
    client-crl-file: /a
    enable-v2: true
    client-transport-security: {certfile: /a}
  says:
    - '3: warn: quota-backend-byte: etcd 3.6.5 has no key "quota-backend-byte" in its configuration file, and ignores it in silence; write quota-backend-bytes [setting-ignored]'
    - '4: warn: snapshot_count: etcd 3.6.5 has no key "snapshot_count" in its configuration file, and ignores it in silence; write snapshot-count [setting-ignored]'
    - '5: warn: peer-cert-file: etcd 3.6.5 has no key "peer-cert-file" in its configuration file, and ignores it in silence; set it as cert-file in the section peer-transport-security [setting-ignored]'
    - '6: warn: client-crl-file: etcd 3.6.5 has no key "client-crl-file" in its configuration file, and ignores it in silence; remove it, as only a flag can set that [setting-ignored]'
    - '7: warn: enable-v2: etcd 3.6.5 has no key "enable-v2" in its configuration file, and ignores it in silence; remove it, as etcd has dropped it along with the v2 API [setting-ignored]'
    - '8: warn: client-transport-security.certfile: etcd 3.6.5 has no key "client-transport-security.certfile" in its configuration file, and ignores it in silence; set it as cert-file in the section client-transport-security [setting-ignored]'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: a mistyped data folder
  etcd: "3.6.5"
  text: |
    listen-client-urls: http://0.0.0.0:2379
    data_dir: /data
  says:
    - '2: warn: data_dir: etcd 3.6.5 has no key "data_dir" in its configuration file, and ignores it in silence; if the member has no data yet or you move its data along, write data-dir [setting-ignored]'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: a key that only some releases ignore
  text: |
    listen-client-urls: http://0.0.0.0:2379
    enable-v2: true
  says:
    - '1: note: the release of etcd is not stated, so only what fails on every release is denied; name the release with check --etcd-version'
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: a key that the next release drops
  etcd: "3.6.5"
  text: |
    experimental-compaction-batch-limit: 100
  says:
    - '1: warn: experimental-compaction-batch-limit: etcd 3.7.3 ignores experimental-compaction-batch-limit, so the setting would silently stop working; write compaction-batch-limit [flag-deprecated]'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: a period without a mode on 3.5
  etcd: "3.5.21"
  text: |
    auto-compaction-retention: 1h
  says:
    - '1: deny: auto-compaction-retention: auto-compaction-retention has no auto-compaction-mode, which has no default in this release''s configuration file, so etcd exits; set auto-compaction-mode to periodic [flag-value]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: hours without a mode on 3.5
  etcd: "3.5.21"
  text: |
    auto-compaction-retention: "1"
  says:
    - '1: warn: auto-compaction-retention: auto-compaction-retention has no auto-compaction-mode, which has no default in this release''s configuration file, so etcd never compacts; set auto-compaction-mode to periodic [flag-ineffective]'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: a period without a mode on 3.6
  etcd: "3.6.5"
  text: |
    auto-compaction-retention: 1h
  says:
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: a member that is not in its list
  etcd: "3.6.5"
  text: |
    name: a
    initial-cluster: b=http://b:2380
  says:
    - '2: warn: initial-cluster: initial-cluster has no member named "a", which is this member''s name (not blocking, as a member that already has data skips this check); give the member the same name in both name and initial-cluster [flag-bootstrap]'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: a placeholder
  etcd: "3.6.5"
  text: |
    quota-backend-bytes: ${QUOTA}
  says:
    - '1: note: a value with a placeholder in it is not judged; check the file after it is filled in'
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: common keys in a file that is named after etcd
  file: "etcd.conf.yml"
  etcd: "3.6.5"
  text: |
    data-dir: /data
    log-level: loud
  says:
    - '2: deny: log-level: log-level takes one of debug, info, warn, error, dpanic, panic, fatal, not "loud"; use one of those [flag-value]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: the same keys in another program's file
  text: |
    data-dir: /data
    log-level: loud
  says:
    - '0 checked, 0 denied, 0 warned, 1 skipped'
- name: one of etcd's keys among many others
  text: |
    heartbeat-interval: 5s
    host: a
    port: 1
  says:
    - '0 checked, 0 denied, 0 warned, 1 skipped'
- name: a chart's values
  file: "etcd.yaml"
  text: |
    cluster:
      etcd:
        extraArgs: {name: a}
    replicas: 3
    ETCD_MAX_WALS: x
  says:
    - '0 checked, 0 denied, 0 warned, 1 skipped'
- name: variables
  file: "etcd.conf"
  etcd: "3.6.5"
  text: |
    # etcd
    ETCD_QUOTA_BACKEND_BYTES="8G"
    ETCD_ENABLE_V2=true
    ETCD_HEARTBEAT_INTERVAL=500
    OTHER=x
  says:
    - '2: deny: ETCD_QUOTA_BACKEND_BYTES: ETCD_QUOTA_BACKEND_BYTES takes a whole number, not "8G"; write 8000000000 [flag-value]'
    - '4: deny: ETCD_HEARTBEAT_INTERVAL: ETCD_HEARTBEAT_INTERVAL is 500 ms, more than a fifth of the election timeout of 1000 ms; set election-timeout to 2500 or more, or lower heartbeat-interval [flag-timing]'
    - '3: warn: ETCD_ENABLE_V2: etcd 3.6.5 ignores the variable "ETCD_ENABLE_V2"; if it is meant for etcd, remove it, as etcd has dropped it along with the v2 API [flag-unverified]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: variables that a shell and systemd read differently
  file: ".env"
  etcd: "3.6.5"
  text: |
    ETCD_MAX_WALS=$COUNT
    ETCD_MAX_SNAPSHOTS=5 # enough
    ETCD_NAME=a
  says:
    - '1: note: a value with a variable or a comment in it is not judged, as a shell and systemd read it differently; write the plain value'
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: variables that several members share
  file: "etcd.env"
  etcd: "3.6.5"
  text: |
    ETCD_LISTEN_CLIENT_URLS=http://0.0.0.0:2379
    ETCD_INITIAL_CLUSTER=a=http://a:2380
  says:
    - '1: note: etcd seems to get further settings from elsewhere, so each value is judged only by itself; put all of its settings into this file'
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: variables whose certificate is among the flags
  file: "etcd.env"
  etcd: "3.6.5"
  text: |
    ETCD_LISTEN_PEER_URLS=https://0.0.0.0:2380
  says:
    - '1: note: etcd seems to get further settings from elsewhere, so each value is judged only by itself; put all of its settings into this file'
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: a file of TiDB's
  text: |
    name: pd
    peer-urls: http://a:2380
    initial-cluster: pd=http://a:2380
  says:
    - '0 checked, 0 denied, 0 warned, 1 skipped'
- name: sound YAML that no Kubernetes object can be
  text: |
    hello
    ---
    max: .inf
    ---
    ~: a
    ---
    max: .inf
    image: etcd
  says:
    - 'etcd-admission: 7: a number is not finite, so it cannot be sent; put it in quotes'
    - '0 checked, 0 denied, 0 warned, 3 skipped, 1 error'
- name: a line that sets no variable
  file: "etcd.env"
  text: |
    ETCD_MAX_WALS=5
    ETCD_MAX_SNAPSHOTS: 5
  says:
    - 'etcd-admission: 2: this line sets no variable; write NAME=value on one line, or start it with #'
    - '0 checked, 0 denied, 0 warned, 0 skipped, 1 error'
- name: a client's variables
  file: ".env"
  text: |
    ETCD_ENDPOINTS=a:2379
    ETCD_CERT_FILE=/a
  says:
    - '0 checked, 0 denied, 0 warned, 1 skipped'
- name: another program's file with etcd in its name
  file: "nginx-etcd.conf"
  text: |
    upstream etcd { server a:2379; }
  says:
    - '0 checked, 0 denied, 0 warned, 0 skipped'
- name: k3s with guessed types
  text: |
    etcd-arg:
      - auto-compaction-retention=1
      - grpc-keepalive-timeout=40s
      - cipher-suites=TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256
      - enable-pprof=1
      - --quota-backend-bytes=8Gi
  says:
    - '2: deny: etcd-arg[0]: auto-compaction-retention must be a string in etcd''s configuration file, but is written there as the number 1; write 1h, and set auto-compaction-mode to periodic [flag-value]'
    - '3: deny: etcd-arg[1]: grpc-keepalive-timeout must be a whole number of nanoseconds in etcd''s configuration file, but is written there as the string "40s"; write 40000000000 [flag-value]'
    - '4: deny: etcd-arg[2]: cipher-suites must be a list of strings in etcd''s configuration file, but is written there as the string "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"; write [TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256] [flag-value]'
    - '5: deny: etcd-arg[3]: enable-pprof must be true or false in etcd''s configuration file, but is written there as the number 1; write true [flag-value]'
    - '6: deny: etcd-arg[4]: quota-backend-bytes must be a whole number in etcd''s configuration file, but is written there as the string "8Gi"; write 8589934592 [flag-value]'
    - '1: note: the release of etcd is not stated, so only what fails on every release is denied; name the release with check --etcd-version'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: k3s with sound entries
  etcd: "3.6.5"
  text: |
    cluster-init: true
    etcd-arg:
      - --quota-backend-bytes=8589934592
      - cipher-suites=[TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256]
      - heartbeat-interval=1000
      - enable-pprof=True
  says:
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: k3s with entries that vanish
  text: |
    etcd-arg: [enable-pprof, quota-backend-byte=1]
    etcd-arg+: cert-file=/a
  says:
    - '1: warn: etcd-arg[0]: k3s or RKE2 drops an entry that has no equals sign; write it as name=value [setting-ignored]'
    - '1: warn: etcd-arg[1]: etcd 3.7.3 has no key "quota-backend-byte" in its configuration file, and ignores it in silence; write quota-backend-bytes [setting-ignored]'
    - '2: warn: etcd-arg+: etcd 3.7.3 has no key "cert-file" in its configuration file, and ignores it in silence; remove it, as k3s or RKE2 cannot pass that setting on [setting-ignored]'
    - '1: note: the release of etcd is not stated, so only what fails on every release is denied; name the release with check --etcd-version'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: k3s with a timeout too short for its own heartbeat
  etcd: "3.6.5"
  text: |
    etcd-arg: election-timeout=1000
  says:
    - '1: deny: etcd-arg: as k3s or RKE2 sets it, heartbeat-interval is 500 ms, more than a fifth of the election timeout of 1000 ms; set election-timeout to 2500 or more, or lower heartbeat-interval [flag-timing]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: k3s without its own listener
  etcd: "3.6.5"
  text: |
    etcd-arg: listen-client-urls=https://10.0.0.1:2379
  says:
    - '1: warn: etcd-arg: listen-client-urls replaces the list that k3s or RKE2 sets, and drops https on port 2379 of 127.0.0.1 (not blocking, as the clients and peers may use another URL); keep that URL in the list [flag-listener]'
    - '1 checked, 0 denied, 1 warned, 0 skipped'
- name: RKE2 with an image and a variable
  text: |
    etcd-image: rancher/hardened-etcd:v3.5.21-k3s1
    etcd-arg: auto-compaction-retention=1h
    etcd-extra-env: [ETCD_MAX_WALS=3, TZ=UTC]
  says:
    - '2: deny: etcd-arg: auto-compaction-retention has no auto-compaction-mode, which has no default in this release''s configuration file, so etcd exits; set auto-compaction-mode to periodic [flag-value]'
    - '3: warn: etcd-extra-env[0]: etcd ignores this variable, because RKE2 gives it a configuration file; set it under etcd-arg instead [setting-ignored]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: Talos with a flag of no release, and one of some
  text: |
    cluster:
      etcd:
        extraArgs:
          listen-metric-urls: http://0.0.0.0:2381
          enable-v2: true
          election-timeout: 5000
          log-level: ""
  says:
    - '4: deny: cluster.etcd.extraArgs[listen-metric-urls]: etcd 3.7.3 has no flag "listen-metric-urls"; write listen-metrics-urls [flag-unknown]'
    - '5: warn: cluster.etcd.extraArgs[enable-v2]: etcd 3.7.3 has no flag "enable-v2" (not blocking, as the release is not known, and another may accept it); remove it, as etcd has dropped it along with the v2 API [flag-unknown]'
    - '1: note: the release of etcd is not stated, so only what fails on every release is denied; name the release with check --etcd-version'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: Talos with its own flags
  etcd: "3.6.5"
  text: |
    cluster:
      etcd:
        extraArgs: {name: a, tls-min-version: TLS1.2}
  says:
    - '3: deny: cluster.etcd.extraArgs[name]: Talos sets name itself, and refuses to start etcd when extraArgs has it; remove it [flag-reserved]'
    - '3: warn: cluster.etcd.extraArgs[tls-min-version]: Talos sets tls-min-version itself, and refuses to start etcd when extraArgs has it (not blocking, as Talos before 1.14 allows it); remove it [flag-reserved]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: Talos on etcd 3.7
  old: |
    cluster: {etcd: {image: "registry.k8s.io/etcd:3.5.21"}}
  text: |
    version: v1alpha1
    machine: {type: controlplane}
    cluster:
      etcd:
        image: registry.k8s.io/etcd:3.7.3
        extraArgs: {tls-min-version: TLS1.2, max-wals: [x, 5]}
  says:
    - '5: deny: cluster.etcd.image: 3.7.3 is more than one minor above 3.5.21, which the members run; first bring every member to 3.6.16 [version-skip]'
    - '5: warn: cluster.etcd.image: the members run 3.5.21, but an upgrade to 3.7 should start from 3.6.11 or later; first bring every member to 3.6.16 [upgrade-prerequisite]'
    - '6: deny: cluster.etcd.extraArgs[max-wals][0]: max-wals takes a whole number from 0, not "x"; remove this entry [flag-value]'
    - '6: deny: cluster.etcd.extraArgs[tls-min-version]: Talos sets tls-min-version itself, and refuses to start etcd when extraArgs has it; remove it [flag-reserved]'
    - '6: warn: cluster.etcd.extraArgs[max-wals][0]: "max-wals" is set again further down, and the last wins; remove this entry [flag-risky]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: k0s
  text: |
    apiVersion: k0s.k0sproject.io/v1beta1
    kind: ClusterConfig
    spec:
      storage:
        etcd:
          extraArgs: {--max-wals: "3", quota-backend-bytes: 8Gi}
          rawArgs: [--log-level warn]
  says:
    - '7: deny: spec.storage.etcd.rawArgs[0]: "--log-level warn" is not a flag, so etcd would exit; write "--log-level=warn" [flag-syntax]'
    - '6: deny: spec.storage.etcd.extraArgs[--max-wals]: "--max-wals" is not a flag''s name; write max-wals [flag-syntax]'
    - '6: deny: spec.storage.etcd.extraArgs[quota-backend-bytes]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592 [flag-value]'
    - '1: note: the release of etcd is not stated, so only what fails on every release is denied; name the release with check --etcd-version'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: k0s with kine
  text: |
    apiVersion: k0s.k0sproject.io/v1beta1
    kind: ClusterConfig
    spec:
      storage:
        type: kine
  says:
    - '0 checked, 0 denied, 0 warned, 1 skipped'
- name: k0sctl
  etcd: "3.6"
  text: |
    apiVersion: k0sctl.k0sproject.io/v1beta1
    kind: Cluster
    metadata: {name: prod}
    spec: {k0s: {config: {spec: {storage: {etcd: {extraArgs: {enable-v2: "true"}}}}}}}
  says:
    - '4: deny: prod: spec.k0s.config.spec.storage.etcd.extraArgs[enable-v2]: etcd 3.6.16 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API [flag-unknown]'
    - '1 checked, 1 denied, 0 warned, 0 skipped'
- name: a workload with several things out of sight
  text: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      containers:
        - image: quay.io/coreos/etcd:latest
          command: [etcd, --data-dir=/data]
          envFrom: [{secretRef: {name: a}}]
          volumeMounts: [{name: data, mountPath: /data}]
      volumes: [{name: data, hostPath: {path: /data}}]
  says:
    - '1: note: default/a: the variables from envFrom are not judged; run check on this object together with those ConfigMaps and Secrets; "latest" does not tell the release of etcd for certain, so only what fails on every release is denied; name the release with check --etcd-version or the annotation admission.etcd.tkestack.io/etcd-version'
    - '1 checked, 0 denied, 0 warned, 0 skipped'
- name: a workload whose tag wins over the flag
  etcd: "3.4"
  text: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      containers:
        - image: quay.io/coreos/etcd:v3.7.1
          command: [etcd, --data-dir=/data, --max-learners=2]
          volumeMounts: [{name: data, mountPath: /data}]
      volumes: [{name: data, hostPath: {path: /data}}]
  says:
    - '1 checked, 0 denied, 0 warned, 0 skipped'

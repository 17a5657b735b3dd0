# The cases of RewriteCasesTest. A line of `text` starts with - if it is in the file only before the command, with + if only
# after, and else with =. The file starts with one of the `heads`, which gets the case's `version`. `run` is the command, by
# default `check --fix`. `exit` is its exit code, by default 0, and `says` lists words that it prints.
heads:
  kstone: |
    apiVersion: etcd.tkestack.io/v1alpha1
    kind: EtcdCluster
    metadata: {name: orders}
    spec:
      size: 3
      version: VERSION
      template:
        persistentVolumeClaimSpec:
          {accessModes: [ReadWriteOnce], resources: {requests: {storage: 40Gi}}}
  workload: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: etcd}
    spec:
      volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 40Gi}}}}]
      template:
        spec:
          containers:
          - name: etcd
            image: quay.io/coreos/etcd:vVERSION
            command: [etcd, --data-dir=/data/etcd]
            volumeMounts: [{name: data, mountPath: /data}]
cases:
  - name: values keep their quotes and comments
    head: kstone
    says: ["made 6 changes in 1 file", "etcd.yaml:11: changed spec.template.extraArgs[0]", "this restarts the pods"]
    text: |
      =    extraArgs:
      -    - quota-backend-bytes=8Gi   # plenty
      +    - quota-backend-bytes=8589934592   # plenty
      -    - '--heartbeat-interval = 100ms'
      +    - '--heartbeat-interval = 100'
      -    - "auto-compaction-retention=7d"
      +    - "auto-compaction-retention=168h"
      =    - >-
      -      pre-vote=yes
      +      pre-vote=true
      =    env:
      =    - name: ETCD_MAX_REQUEST_BYTES
      -      value: 2Mi
      +      value: "2097152"
      -    - {name: GOMEMLIMIT, value: 2Gi}
      +    - {name: GOMEMLIMIT, value: 2GiB}
  - name: guesses are left
    head: kstone
    exit: 1
    says: ["5 findings are fixable with --fix --unsafe-fixes"]
    text: |
      =    extraArgs: [snapshot-count=5m, quota-backend-bytes=8GB, max-txn-opps=256, heartbeat-interval=500ms, log-level=warning]
  - name: guesses are made when asked for
    head: kstone
    run: check --fix --unsafe-fixes
    text: |
      -    extraArgs: [snapshot-count=5m, quota-backend-bytes=8GB, max-txn-opps=256, heartbeat-interval=500ms, log-level=warning]
      +    extraArgs: [snapshot-count=5000000, quota-backend-bytes=8000000000, max-txn-ops=256, heartbeat-interval=500, log-level=warn, election-timeout=2500]
  - name: one mistake behind another
    head: kstone
    text: |
      =    extraArgs:
      -      - --quota-backend-bytes 8Gi
      +      - --quota-backend-bytes=8589934592
      -      - --snapshot-count
      +      - --snapshot-count=10000
      -      - 10k  # was 100k
      +      # was 100k
      =      - log-level=warn
  - name: types, with the spelling that the user gave them
    head: kstone
    text: |
      -    labels: {tier: 1.10, backup: yes, code: 010}
      +    labels: {tier: "1.10", backup: "yes", code: "010"}
      -    extraArgs: max-wals=7
      +    extraArgs: [max-wals=7]
      -    resources: {limits: {memory: 4GiB}}
      +    resources: {limits: {memory: 4Gi}}
      -  clientPort: "2379"
      +  clientPort: 2379
  - name: successors and gates
    head: kstone
    version: 3.6.16
    text: |
      =    extraArgs:
      -    - experimental-compaction-batch-limit=500
      +    - compaction-batch-limit=500
      -    - experimental-initial-corrupt-check
      +    - feature-gates=InitialCorruptCheck=true,LeaseCheckpoint=true,TxnModeWriteWithSharedBuffer=false,LeaseCheckpointPersist=true
      -    - experimental-enable-lease-checkpoint-persist=true
      -    - experimental-enable-lease-checkpoint=true
      -    - experimental-txn-mode-write-with-shared-buffer=false
      =    env:
      -    - name: ETCD_EXPERIMENTAL_WARNING_APPLY_DURATION
      +    - name: ETCD_WARNING_APPLY_DURATION
      =      valueFrom: {configMapKeyRef: {name: tuning, key: slow}}
  - name: a successor that the running release lacks has to wait
    head: kstone
    version: 3.4.45
    run: check --fix --unsafe-fixes
    says: ["made 0 changes"]
    text: |
      =    extraArgs: [experimental-backend-bbolt-freelist-type=map]
  - name: no restart without a claim
    run: check --fix --unsafe-fixes
    says: ["not fixed, as the fix would break the rule ephemeral-restart"]
    text: |
      =apiVersion: etcd.tkestack.io/v1alpha1
      =kind: EtcdCluster
      =metadata: {name: orders}
      =spec: {size: 3, version: 3.6.16, template: {extraArgs: [experimental-compaction-batch-limit=500]}}
  - name: an alias and its anchor stay, and the rest is fixed
    head: kstone
    exit: 1
    says: ["env[0]: not fixed, as the value has a YAML anchor or comes through an alias"]
    text: |
      =    env:
      =    - {name: ETCD_QUOTA_BACKEND_BYTES, value: &size 8Gi}
      =    - {name: ETCD_MAX_REQUEST_BYTES, value: *size}
      -    - {name: ETCD_PRE_VOTE, value: "on"}
      +    - {name: ETCD_PRE_VOTE, value: "true"}
  - name: what Helm has rendered stays
    exit: 2
    says: ["not fixed, as Helm or kustomize has rendered this text"]
    text: |
      =---
      =# Source: db/templates/etcd.yaml
      =apiVersion: operator.etcd.io/v1alpha1
      =kind: EtcdCluster
      =metadata: {name: a}
      =spec: {size: 3, version: v3.6.16, etcdOptions: [--quota-backend-bytes=8Gi]}
      =--- # by hand, with 🙂 above a broken document
      =apiVersion: operator.etcd.io/v1alpha1
      =kind: EtcdCluster
      =metadata: {name: b, annotations: {mood: 🙂}}
      -spec: {size: 3, version: 3.6.16, etcdOptions: [--quota-backend-bytes=8Gi]}
      +spec: {size: 3, version: v3.6.16, etcdOptions: [--quota-backend-bytes=8589934592]}
      =---
      ={broken
  - name: a value from a variable is not overwritten
    head: workload
    run: check --fix --unsafe-fixes
    exit: 1
    says: ["not fixed, as the setting is tied to a variable"]
    text: |
      =        env: [{name: QUOTA, value: 8Gi}]
      =        args: ["--quota-backend-bytes=$(QUOTA)"]
  - name: a flag that only repeats its variable
    head: workload
    text: |
      =        env: [{name: ETCD_LOG_LEVEL, value: warn}]
      -        args: ["--log-level=$(ETCD_LOG_LEVEL)", --max-wals=7]
      +        args: [--max-wals=7]
  - name: a variable that a probe reads is not removed
    head: workload
    run: check --fix --unsafe-fixes
    exit: 1
    text: |
      =        env: [{name: ETCD_LOG_LEVEL, value: warn}]
      =        args: [--log-level=warn]
      =        livenessProbe: {exec: {command: [probe, "${ETCD_LOG_LEVEL}"]}}
  - name: a flag and its value as two entries
    head: workload
    version: 3.6.16
    text: |
      =        args:
      =        - --quota-backend-bytes
      -        - 8Gi
      +        - "8589934592"
      -        - --experimental-corrupt-check-time
      +        - --corrupt-check-time
      =        - 5m
      -        - --pre-vote
      -        - "false"
      +        - --pre-vote=false
      -        - max-wals=7
      +        - --max-wals=7
  - name: a list that loses its last entry
    head: workload
    version: 3.6.16
    text: |
      -        args:  # legacy
      +        args: []  # legacy
      -        - --enable-v2=false
      =        env:
      -        - name: ETCD_PROXY  # why
      +        # why
      =          # and why not
      -          value: "off"
      =        - name: OTHER
  - name: a v2 API that is on is no safe removal
    head: workload
    version: 3.6.16
    exit: 1
    says: ["1 finding is fixable with --fix --unsafe-fixes"]
    text: |
      =        args: [--enable-v2=true]
  - name: entries in brackets, on one line and on several
    head: workload
    version: 3.6.16
    text: |
      -        args: [ --enable-v2=false, --max-wals=7, --proxy=off ]
      +        args: [ --max-wals=7 ]
      =        env: [
      -          {name: A, value: b},  # stays
      +          {name: A, value: b}  # stays
      -          {name: ETCD_ENABLE_V2, value: "false"}
      =        ]
  - name: kubeadm's own gate is kept in the user's list
    text: |
      =apiVersion: kubeadm.k8s.io/v1beta4
      =kind: ClusterConfiguration
      =kubernetesVersion: v1.35.0
      =etcd:
      =  local:
      =    extraArgs:
      -      - name: experimental-compact-hash-check-enabled
      +      - name: feature-gates
      -        value: "true"
      +        value: "InitialCorruptCheck=true,CompactHashCheck=true"
      -      - name: --max-wals
      +      - name: max-wals
      -        value: 7
      +        value: "7"
  - name: etcd's own file
    run: check --fix --unsafe-fixes --etcd-version=3.7
    text: |
      -quota-backend-bytes: '8Gi' # bytes
      +quota-backend-bytes: 8589934592 # bytes
      -grpc-keepalive-timeout: 20s
      +grpc-keepalive-timeout: 20000000000
      -log-outputs: stderr
      +log-outputs: [stderr]
      -experimental-snapshot-catch-up-entries: 5000
      +snapshot-catchup-entries: 5000
      -experimental-corrupt-check-time: 60000000000
      +corrupt-check-time: 60000000000
      -experimental-initial-corrupt-check: true
      +feature-gates: InitialCorruptCheck=true
      -auto-compaction-retention: 1
      +auto-compaction-retention: "1"
  - name: a file of variables
    run: check --fix --unsafe-fixes --etcd-version=3.7
    text: |
      =# tuning
      -export ETCD_QUOTA_BACKEND_BYTES="8Gi"
      +export ETCD_QUOTA_BACKEND_BYTES="8589934592"
      -export ETCD_ENABLE_V2=false
      -export ETCD_HEARTBEAT_INTERVAL=0.5s
      +export ETCD_HEARTBEAT_INTERVAL=500
      -export ETCD_EXPERIMENTAL_CORRUPT_CHECK_TIME='5m'
      +export ETCD_CORRUPT_CHECK_TIME='5m'
      +export ETCD_ELECTION_TIMEOUT=2500
  - name: k3s with a single entry
    run: check --fix --etcd-version=3.5
    text: |
      -etcd-arg: auto-compaction-retention=1
      +etcd-arg: [auto-compaction-retention=1h, auto-compaction-mode=periodic]
  - name: k3s loses its single entry
    run: check --fix --etcd-version=3.6
    text: |
      -etcd-arg: enable-v2=false
      +etcd-arg: []
  - name: force-new-cluster is never switched on
    head: workload
    run: check --fix --unsafe-fixes
    exit: 1
    says: [is never switched on by a fix]
    text: |
      =        args: [force-new-cluster=true]
  - name: a second flag in a value, and a retention in months
    head: workload
    run: check --fix --unsafe-fixes
    exit: 1
    says: [give each flag an entry of its own, write a period such as]
    text: |
      =        args: [--log-level=warn --max-wals=7, --auto-compaction-retention=1M]
  - name: Talos
    text: |
      =cluster:
      =  etcd:
      =    extraArgs:
      -      election-timeout: 5s
      +      election-timeout: "5000"
  - name: JSON
    run: check --fix --unsafe-fixes
    text: |
      ={
      =	"apiVersion": "etcd.tkestack.io/v1alpha1", "kind": "EtcdCluster", "metadata": {"name": "caf\u0065"},
      =	"spec": {
      -		"sise": "3",
      +		"size": 3,
      =		"template": {"extraArgs": [
      -			"heartbeat-interval=1s"
      +			"heartbeat-interval=1000",
      +			"election-timeout=5000"
      =		]}
      =	}
      =}
  - name: the next step only, with its settings
    run: upgrade --to=3.7 --write
    says: ["3.4.13 -> 3.5.35 -> 3.6.16 -> 3.7.3", "write feature-gates=InitialCorruptCheck=true", "whether authentication is enabled"]
    text: |
      =apiVersion: v1
      =kind: Pod
      =metadata: {name: etcd}
      =spec:
      =  containers:
      =  - name: etcd
      -    image: registry.k8s.io/etcd:3.4.13-0  # pinned
      +    image: registry.k8s.io/etcd:3.5.35-0  # pinned
      =    command:
      =    - etcd
      =    - --data-dir=/data
      -    - --debug
      +    - --log-level=debug
      -    - --logger=capnslog
      -    - --experimental-backend-bbolt-freelist-type=map
      +    - --backend-bbolt-freelist-type=map
      =    - --experimental-initial-corrupt-check=true
      =    volumeMounts: [{name: data, mountPath: /data}]
      =  volumes: [{name: data, hostPath: {path: /data}}]
  - name: a step to the patch that the next minor needs
    run: upgrade --to=3.7 --write
    says: ["3.5.21 -> 3.5.35 -> 3.6.16 -> 3.7.3", "only at the next resize"]
    text: |
      =apiVersion: operator.etcd.io/v1alpha1
      =kind: EtcdCluster
      =metadata: {name: a}
      -spec: {size: 3, version: "v3.5.21", storageSpec: {volumeSizeRequest: 20Gi}, etcdOptions: [--enable-v2=true]}
      +spec: {size: 3, version: "v3.5.35", storageSpec: {volumeSizeRequest: 20Gi}, etcdOptions: [--enable-v2=true]}
  - name: a step that needs a decision is not begun
    head: workload
    run: upgrade --to=3.7 --write
    exit: 1
    says: ["the next step is not written", "etcdutl check v2store"]
    text: |
      =        args: [--enable-v2=true, --proxy=off]
  - name: kstone gets settings that both releases take
    run: upgrade --to=3.7 --write
    says: ["does not roll out a new image", "With a claim", "Without a claim", "once they run it, write backend-bbolt-freelist-type"]
    text: |
      =apiVersion: etcd.tkestack.io/v1alpha1
      =kind: EtcdCluster
      =metadata: {name: orders}
      =spec:
      =  size: 3
      =  template:
      =    persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      -    extraArgs: [log-output=stderr, experimental-backend-bbolt-freelist-type=map]
      +    extraArgs: [log-outputs=stderr]
      +  version: 3.5.35
  - name: kstone without a claim cannot change a setting
    run: upgrade --to=3.7 --write
    exit: 1
    says: ["the next step is not written, as the members have no claim"]
    text: |
      =apiVersion: etcd.tkestack.io/v1alpha1
      =kind: EtcdCluster
      =metadata: {name: orders}
      =spec: {size: 3, version: 3.4.13, template: {extraArgs: [log-output=stderr]}}
  - name: kubeadm gets a tag
    run: upgrade --to=3.7 --write
    text: |
      =apiVersion: kubeadm.k8s.io/v1beta4
      =kind: ClusterConfiguration
      =kubernetesVersion: v1.33.6
      +etcd:
      +  local:
      +    imageTag: 3.5.35-0
  - name: a release that lacks kubeadm's own flags
    run: upgrade --to=3.7 --write
    exit: 1
    says: ["[version-unsupported]"]
    text: |
      =apiVersion: kubeadm.k8s.io/v1beta4
      =kind: ClusterConfiguration
      =kubernetesVersion: v1.31.0
      =etcd: {local: {imageTag: 3.6.16-0}}
  - name: a tag that counts its builds
    run: upgrade --to=3.7 --write
    exit: 1
    says: ["only the publisher of", "write compaction-batch-limit"]
    text: |
      =etcd-image: rancher/hardened-etcd:v3.6.12-k3s1-build20260601
      =etcd-arg: [experimental-compaction-batch-limit=500]
  - name: a file that names no release gets only its settings
    run: upgrade --to=3.7 --write --etcd-version=3.6.12
    says: ["install each release yourself"]
    text: |
      =quota-backend-bytes: 4294967296
      -experimental-compaction-batch-limit: 500
      +compaction-batch-limit: 500
  - name: a cluster that is there already
    head: kstone
    version: 3.7.3
    run: upgrade --to=3.7 --write
    says: ["nothing to do"]
    text: |
      =    extraArgs: [quota-backend-bytes=8Gi]
  - name: settings that cannot be read are not taken for the v2 API
    head: workload
    run: upgrade --to=3.6
    exit: 1
    says: ["to 3.6.16: not all of its settings were read", envFrom are not judged]
    text: |
      =        envFrom: [{secretRef: {name: tuning}}]
  - name: the keys of etcd's sample file that 3.6 drops
    run: upgrade --to=3.6 --write --etcd-version=3.5
    text: |
      =quota-backend-bytes: 0
      -discovery-fallback: 'proxy'
      -proxy: 'off'
      -proxy-failure-wait: 5000

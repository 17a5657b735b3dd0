# The cases of the form kubeadm, by rule. RuleFixture describes their keys.
sound:
  apiVersion: controlplane.cluster.x-k8s.io/v1beta2
  kind: KubeadmControlPlane
  metadata: {name: orders}
  spec: {replicas: 3, version: v1.34.3}
rules:
  field-type:
    - name: a number for a value
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: snapshot-count, value: 10000}]}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0].value: expected a string but found the number 10000; put it in quotes'
    - name: a placeholder for the replicas
      object: {spec: {replicas: "${COUNT}"}}
  fault-tolerance:
    - name: one machine
      object: {spec: {replicas: 1}}
      warn:
        - 'spec.replicas: 1 voter survives no failure; use 3, 5 or 7 voters'
  version-unsupported:
    - name: 3.5 under a kubeadm that has only the new flags
      object: {spec: {version: v1.36.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageTag: 3.5.24-0}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.imageTag: kubeadm 1.36 sets the flag feature-gates, which etcd 3.5.24 does not have; leave imageTag out so that kubeadm chooses the release, or use a Kubernetes that suits this one'
    - name: a release without the probes
      object: {spec: {version: v1.31.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageTag: 3.5.9-0}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.imageTag: kubeadm 1.31 probes /livez and /readyz, which etcd 3.5.9 does not serve, so the kubelet would keep killing it; leave imageTag out so that kubeadm chooses the release, or use a Kubernetes that suits this one'
    - name: 3.7 under a kubeadm that has only the old flags
      object: {spec: {version: v1.32.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageTag: 3.7.0-0}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.imageTag: kubeadm 1.32 sets the flag experimental-initial-corrupt-check, which etcd 3.7.0 does not have; leave imageTag out so that kubeadm chooses the release, or use a Kubernetes that suits this one'
    - name: the same when the next kubeadm would do
      object: {spec: {version: v1.33.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageTag: 3.7.0-0}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.imageTag: kubeadm 1.33 sets the flag experimental-initial-corrupt-check, which etcd 3.7.0 does not have (not blocking, as kubeadm 1.34 may be used instead); leave imageTag out so that kubeadm chooses the release, or use a Kubernetes that suits this one'
    - name: 3.5 under a kubeadm that looks at the tag
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageTag: 3.5.24-0}}}}}}
  version-advisory:
    - name: the release of an old Kubernetes
      object: {spec: {version: v1.24.0}}
      warn:
        - 'spec.version: 3.5.3-0 can leave members inconsistent after a crash in defragmentation, or a snapshot with auth on; move to Kubernetes 1.26 or later, whose kubeadm installs a sound release'
  version-downgrade:
    - name: a Kubernetes whose etcd is older
      stored: {}
      object: {spec: {version: v1.33.6}}
      deny:
        - 'spec.version: 3.5.24 is a downgrade from 3.6.5, and etcd does not start on the data of a later minor release; stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: back from an upgrade that has not reached every machine
      stored: {status: {version: v1.33.6}}
      object: {spec: {version: v1.33.6}}
      warn:
        - 'spec.version: 3.5.24 is a downgrade from 3.6.5, and etcd does not start on the data of a later minor release (not blocking, as the last change has not reached every machine); stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
  version-skip:
    - name: a pinned release that is let go
      stored: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageTag: 3.5.24-0}}}}}}
      object: {spec: {version: v1.37.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {imageTag: null}}}}}}
      deny:
        - 'spec.version: 3.7.0 is more than one minor above 3.5.24, which the members run; first bring every member to 3.6.16'
  upgrade-prerequisite:
    - name: from Kubernetes 1.33 to 1.34
      stored: {spec: {version: v1.33.6}}
      object: {spec: {version: v1.34.3}}
      warn:
        - 'spec.version: the members run 3.5.24, but an upgrade to 3.6 should start from 3.5.32 or later; first bring every member to 3.5.35'
  repository-allowed:
    - name: Kubernetes' own registry
      allowedRepositories: [mirror.example/*]
      object: {}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.imageRepository: "registry.k8s.io/etcd" is not an allowed repository; use one that matches "mirror.example/*"'
    - name: a mirror for all images
      allowedRepositories: [mirror.example/*]
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {imageRepository: mirror.example/k8s}}}}
  flag-syntax:
    - name: a name with its dashes
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "--log-level", value: "warn"}]}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: "--log-level" is not a flag''s name; write log-level'
  flag-unknown:
    - name: a new Kubernetes for a flag that was sound
      stored: {spec: {version: v1.33.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "proxy-refresh-interval", value: "70000"}]}}}}}}
      object: {spec: {version: v1.34.3}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: etcd 3.6.5 has no flag "proxy-refresh-interval"; remove it, as etcd has dropped it along with the v2 proxy'
    - name: a version that is a placeholder
      object: {spec: {version: "${VERSION}", kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "enable-v2", value: "true"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: etcd 3.7.3 has no flag "enable-v2" (not blocking, as the release is not known, and another may accept it); remove it, as etcd has dropped it along with the v2 API'
    - name: a control plane from a ClusterClass
      object: {metadata: {labels: {topology.cluster.x-k8s.io/owned: ""}}, spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "enable-v2", value: "true"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: etcd 3.6.5 has no flag "enable-v2" (not blocking, as Cluster API makes this object from a ClusterClass); remove it, as etcd has dropped it along with the v2 API'
    - name: a release that is pinned to 3.5
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "enable-v2", value: "true"}], imageTag: 3.5.24-0}}}}}}
    - name: a Kubernetes that is newer than this program
      object: {spec: {version: v1.60.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "enable-v2", value: "true"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: etcd 3.7.3 has no flag "enable-v2" (not blocking, as the release is not known, and another may accept it); remove it, as etcd has dropped it along with the v2 API'
  flag-value:
    - name: a quota of 8Gi
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "quota-backend-bytes", value: "8Gi"}]}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592'
    - name: an empty value
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "snapshot-count", value: ""}]}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: snapshot-count takes a whole number from 0, not ""; write it in digits, below 2^64'
    - name: the old flag beside kubeadm's gate
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "experimental-initial-corrupt-check", value: "true"}]}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: experimental-initial-corrupt-check cannot be set beside feature-gates=InitialCorruptCheck, which replaces it; remove it'
    - name: the new flag beside kubeadm's old one
      object: {spec: {version: v1.33.0, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "watch-progress-notify-interval", value: "1s"}], imageTag: 3.6.5-0}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: as kubeadm sets it, experimental-watch-progress-notify-interval cannot be set beside watch-progress-notify-interval, which replaces it; remove it'
    - name: a placeholder
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "quota-backend-bytes", value: "${QUOTA}"}]}}}}}}
  flag-env-conflict:
    - name: a variable for one of kubeadm's flags
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraEnvs: [{name: ETCD_SNAPSHOT_COUNT, value: "5000"}]}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraEnvs[0]: etcd exits when ETCD_SNAPSHOT_COUNT is set beside the flag snapshot-count, which kubeadm sets; remove the variable'
  flag-listener:
    - name: clients without the loopback address
      object: {spec: {replicas: 1, kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "listen-client-urls", value: "https://10.0.0.1:2379"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: listen-client-urls replaces the list that kubeadm sets, and drops https on port 2379 of 127.0.0.1 (not blocking, as the clients and peers may use another URL); keep that URL in the list'
    - name: metrics on every address
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "listen-metrics-urls", value: "http://0.0.0.0:2381"}]}}}}}}
  flag-data-dir:
    - name: a data folder outside dataDir
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "data-dir", value: "/data"}]}}}}}}
      deny:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: "/data" is outside dataDir, the only folder that kubeadm mounts for data, so it is lost with the container; before the member first starts, remove this setting or use a folder under /var/lib/etcd'
    - name: a log outside dataDir
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "wal-dir", value: "/wal"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: "/wal" is outside dataDir, the only folder that kubeadm mounts for data, so it is lost with the container (not blocking, as one of kubeadm''s patches may mount a disk there); before the member first starts, remove this setting or use a folder under /var/lib/etcd'
    - name: another dataDir, which comes with new machines
      stored: {}
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {dataDir: /data}}}}}}
  flag-file:
    - name: a certificate outside the folder that kubeadm mounts
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "client-crl-file", value: "/etc/crl.pem"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: client-crl-file needs the file "/etc/crl.pem", which kubeadm does not put into the pod; put the file under /etc/kubernetes/pki/etcd, or mount it with one of kubeadm''s patches'
  flag-risky:
    - name: a list of gates without the corruption check
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "feature-gates", value: "CompactHashCheck=true"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[0]: feature-gates replaces kubeadm''s own list, and so drops InitialCorruptCheck=true; add InitialCorruptCheck=true to feature-gates'
    - name: two values, of which the first sorts last
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "log-level", value: "warn"}, {name: "log-level", value: "debug"}]}}}}}}
      warn:
        - 'spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.extraArgs[1]: "log-level" is set further up too, and that entry wins, as kubeadm sorts them by value; remove this entry'
    - name: another value for one of kubeadm's flags
      object: {spec: {kubeadmConfigSpec: {clusterConfiguration: {etcd: {local: {extraArgs: [{name: "snapshot-count", value: "5000"}]}}}}}}

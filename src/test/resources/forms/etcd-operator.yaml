# The cases of the form etcd-operator, by rule. RuleFixture describes their keys.
sound:
  apiVersion: operator.etcd.io/v1alpha1
  kind: EtcdCluster
  metadata: {name: orders}
  spec: {size: 3, version: v3.6.12, storageSpec: {volumeSizeRequest: 20Gi}}
rules:
  field-type:
    - name: a size in quotes
      object: {spec: {size: "3"}}
      deny:
        - 'spec.size: expected an integer but found the string "3"; remove the quotes'
    - name: a quantity that Kubernetes cannot read
      object: {spec: {storageSpec: {volumeSizeRequest: 20GB}}}
      deny:
        - 'spec.storageSpec.volumeSizeRequest: "20GB" is not a quantity; write 20Gi'
    - name: options as a map
      object: {spec: {etcdOptions: {quota-backend-bytes: "1"}}}
      deny:
        - 'spec.etcdOptions: expected a list but found an object; write its entries in square brackets, or one per line after a dash'
    - name: a field of kstone's with any type
      object: {spec: {clientPort: x}}
  field-unknown:
    - name: a misspelt field
      example: true
      object: {spec: {etcdOption: ["--log-level=warn"]}}
      deny:
        - 'spec.etcdOption: there is no such field; write etcdOptions'
    - name: kstone's name for the registry
      object: {spec: {repository: quay.io/coreos/etcd}}
      deny:
        - 'spec.repository: there is no such field; remove it'
    - name: the right spelling
      object: {spec: {etcdOptions: ["--log-level=warn"]}}
    - name: a pod template
      object: {spec: {podTemplate: {metadata: {labels: {team: data}}, spec: {nodeSelector: {disk: ssd}}}}}
  name-format:
    - name: a name with a dot
      object: {metadata: {name: orders.v2}}
      deny:
        - 'metadata.name: "orders.v2" cannot be the name of a Service; use a-z, 0-9 and ''-'', starting with a letter and ending with a letter or digit'
    - name: 62 characters
      object: {metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
      deny:
        - 'metadata.name: a name of 62 characters is too long for the host names of the pods; use at most 52 characters'
    - name: 50 characters, which is too long for kstone only
      object: {metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  name-long:
    - name: 53 characters
      example: 'This name has 53 characters'
      object: {metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
      warn:
        - 'metadata.name: a name of 53 characters is usually too long for the StatefulSet to label its pods, and it then creates none; use at most 52 characters'
    - name: 52 characters
      example: 'This name has 52 characters'
      object: {metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  delete-protected:
    - name: a protected cluster
      delete: true
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
      deny:
        - 'metadata.labels[admission.etcd.tkestack.io/protected]: this label protects the cluster from deletion; if you do mean to delete it, first remove this label'
    - name: a cluster without the label
      delete: true
      object: {}
  protected-label:
    - name: the label on the pods
      object: {spec: {podTemplate: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}}}
      warn:
        - 'spec.podTemplate.metadata.labels[admission.etcd.tkestack.io/protected]: in this place the label does not protect the cluster from deletion; move it under metadata.labels'
    - name: the label on the cluster
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
  size-range:
    - name: no members
      object: {spec: {size: 0}}
      deny:
        - 'spec.size: 0 is below 1; use 3, 5 or 7'
    - name: nine members, which is too many for kstone only
      object: {spec: {size: 9}}
  fault-tolerance:
    - name: eight members
      object: {spec: {size: 8}}
      warn:
        - 'spec.size: 8 voters survive 3 failures, the same as 7; use 3, 5 or 7 voters'
    - name: one member
      object: {spec: {size: 1}}
      warn:
        - 'spec.size: 1 voter survives no failure; use 3, 5 or 7 voters'
    - name: five members
      object: {spec: {size: 5}}
  scale-down:
    - name: from five members to three
      stored: {spec: {size: 5}}
      object: {spec: {size: 3}}
      warn:
        - 'spec.size: going from 5 to 3 removes the last 2 members but keeps the data, on which a later member of the same name cannot start; take a snapshot first, and delete that data before you grow the cluster again'
    - name: from three members to five
      stored: {}
      object: {spec: {size: 5}}
  version-format:
    - name: a space in the tag
      object: {spec: {version: "v3.6.12 "}}
      deny:
        - 'spec.version: "v3.6.12 " cannot be an image''s tag; write a tag such as v3.5.35'
    - name: no version
      object: {spec: {version: null}}
      deny:
        - 'spec.version: no version is given; write a tag such as v3.5.35'
    - name: a tag with a digest
      object: {spec: {version: "v3.6.12@sha256:0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a"}}
  version-tag:
    - name: a version without its v
      object: {spec: {version: 3.6.12}}
      warn:
        - 'spec.version: the operator uses "3.6.12" as the image''s tag, but the tags of gcr.io/etcd-development/etcd start with a v; write v3.6.12'
    - name: the tag latest
      object: {spec: {version: latest}}
      warn:
        - 'spec.version: "latest" does not say for certain which release of etcd 3 runs, so most flags and upgrades cannot be checked; write a tag such as v3.5.35'
    - name: a version with its v
      example: true
      object: {spec: {version: v3.6.12}}
    - name: a registry whose tags may have no v
      object: {spec: {version: 3.6.12, imageRegistry: registry.example/etcd}}
  version-advisory:
    - name: a release whose data can diverge
      object: {spec: {version: v3.5.2}}
      warn:
        - 'spec.version: v3.5.2 can lose committed writes on a member that is killed under load; use v3.5.35 or later'
    - name: a later release of 3.5
      object: {spec: {version: v3.5.21}}
  version-downgrade:
    - name: from 3.6 to 3.5
      stored: {}
      running: 3.6.12
      example: true
      object: {spec: {version: v3.5.21}}
      deny:
        - 'spec.version: 3.5.21 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release; stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: back to an earlier patch release
      stored: {}
      running: 3.6.12
      example: 'An earlier patch release is allowed here, but not with kstone'
      object: {spec: {version: v3.6.11}}
    - name: taking back an upgrade that never reached the pods
      stored: {}
      running: 3.5.33
      object: {spec: {version: v3.5.33}}
  version-skip:
    - name: from 3.5 to 3.7
      stored: {spec: {version: v3.5.21}}
      example: true
      object: {spec: {version: v3.7.0}}
      deny:
        - 'spec.version: 3.7.0 is more than one minor above 3.5.21, which the members run; first bring every member to 3.6.16'
    - name: a resize that would apply a stored jump
      stored: {spec: {version: v3.7.0}}
      running: 3.5.21
      object: {spec: {size: 5}}
      deny:
        - 'spec.version: 3.7.0 is more than one minor above 3.5.21, which the members run; first bring every member to 3.6.16'
    - name: from 3.5 to 3.6
      stored: {spec: {version: v3.5.33}}
      object: {spec: {version: v3.6.12}}
  upgrade-prerequisite:
    - name: to 3.6 from an early 3.5
      stored: {spec: {version: v3.5.21}}
      example: true
      object: {spec: {version: v3.6.12}}
      warn:
        - 'spec.version: the members run 3.5.21, but an upgrade to 3.6 should start from 3.5.32 or later; first bring every member to 3.5.35'
    - name: to 3.6 from a late 3.5
      stored: {spec: {version: v3.5.33}}
      object: {spec: {version: v3.6.12}}
  repository-format:
    - name: a registry with a tag
      object: {spec: {imageRegistry: "quay.io/coreos/etcd:v3.6.12"}}
      deny:
        - 'spec.imageRegistry: "quay.io/coreos/etcd:v3.6.12" must be an image name without a tag; write "quay.io/coreos/etcd"'
    - name: a registry with a port
      object: {spec: {imageRegistry: "registry.example:5000/etcd"}}
  repository-allowed:
    - name: the operator's default registry
      allowedRepositories: [mirror.example/*]
      object: {}
      deny:
        - 'spec.imageRegistry: "gcr.io/etcd-development/etcd" is not an allowed repository; use one that matches "mirror.example/*"'
    - name: a registry that the policy allows
      allowedRepositories: [mirror.example/*]
      object: {spec: {imageRegistry: mirror.example/etcd}}
    - name: a public registry
      allowedRepositories: [mirror.example/*]
      example: true
      object: {spec: {imageRegistry: quay.io/coreos/etcd}}
      deny:
        - 'spec.imageRegistry: "quay.io/coreos/etcd" is not an allowed repository; use one that matches "mirror.example/*"'
  tls-not-served:
    - name: a cluster that asks for TLS
      object: {spec: {tls: {provider: auto}}}
      warn:
        - 'spec.tls: up to v0.2 the operator issues certificates, but its pods do not mount them and serve plain http; do not rely on this field for encryption, and limit who can reach the pods with a NetworkPolicy'
    - name: a cluster that does not ask for TLS
      object: {spec: {tls: null}}
  tls-not-issued:
    - name: a validity in days
      object: {spec: {tls: {provider: auto, providerCfg: {autoCfg: {validityDuration: 365d}}}}}
      warn:
        - 'spec.tls.providerCfg.autoCfg.validityDuration: "365d" is not a duration in hours, minutes or seconds, so the operator cannot issue the certificates, and creates no pod without them; write 8760h'
    - name: a validity of less than a year
      object: {spec: {tls: {provider: auto, providerCfg: {autoCfg: {validityDuration: 720h}}}}}
      warn:
        - 'spec.tls.providerCfg.autoCfg.validityDuration: "720h" is less than a year, so the operator cannot issue the certificates, and creates no pod without them; write 8760h'
    - name: a misspelt provider
      object: {spec: {tls: {provider: certmanager}}}
      warn:
        - 'spec.tls.provider: there is no provider "certmanager", so the operator cannot issue the certificates, and creates no pod without them; write cert-manager'
    - name: cert-manager without its settings
      object: {spec: {tls: {provider: cert-manager}}}
      warn:
        - 'spec.tls.providerCfg.certManagerCfg: is missing, so the operator cannot issue the certificates, and creates no pod without them; add it, with issuerKind and issuerName'
    - name: a validity of a year in hours
      object: {spec: {tls: {provider: auto, providerCfg: {autoCfg: {validityDuration: 8760h}}}}}
  storage-immutable:
    - name: a larger volume
      stored: {}
      example: true
      object: {spec: {storageSpec: {volumeSizeRequest: 40Gi}}}
      deny:
        - 'spec.storageSpec: Kubernetes refuses to change the volume claims of a StatefulSet, so this change would never arrive, and every later resize would fail; keep the stored value, and grow the volumes by editing each member''s PersistentVolumeClaim'
    - name: a volume added later
      stored: {spec: {storageSpec: null}}
      object: {spec: {storageSpec: {volumeSizeRequest: 20Gi}}}
      deny:
        - 'spec.storageSpec: Kubernetes refuses to change the volume claims of a StatefulSet, so this change would never arrive, and every later resize would fail; keep the stored value, or create a new cluster and move the data there'
    - name: another shared claim
      stored: {spec: {storageSpec: {accessModes: ReadWriteMany, pvcName: shared}}}
      object: {spec: {storageSpec: {pvcName: other}}}
      deny:
        - 'spec.storageSpec: the members would restart on another volume at the next resize, and would not find their data; keep the stored value, or create a new cluster and move the data there'
    - name: the same size in other units
      stored: {}
      object: {spec: {storageSpec: {volumeSizeRequest: 20480Mi}}}
    - name: correcting a size that the operator refused
      stored: {spec: {storageSpec: {volumeSizeRequest: "20"}}}
      object: {spec: {storageSpec: {volumeSizeRequest: 20Gi}}}
  storage-missing:
    - name: no storageSpec
      object: {spec: {storageSpec: null}}
      warn:
        - 'spec.storageSpec: there is no volume, so a member''s data is lost with its pod; add one now, as it cannot be added later'
    - name: a storageSpec
      object: {spec: {storageSpec: {volumeSizeRequest: 20Gi}}}
  storage-invalid:
    - name: a size without a unit
      example: true
      object: {spec: {storageSpec: {volumeSizeRequest: "20"}}}
      deny:
        - 'spec.storageSpec.volumeSizeRequest: "20" is below 1Mi, so the operator creates no StatefulSet; request a size, such as 20Gi'
    - name: an access mode that the operator lacks
      object: {spec: {storageSpec: {accessModes: ReadOnlyMany}}}
      deny:
        - 'spec.storageSpec.accessModes: the operator does not support "ReadOnlyMany"; write ReadWriteOnce'
    - name: a shared claim without a name
      object: {spec: {storageSpec: {accessModes: ReadWriteMany}}}
      deny:
        - 'spec.storageSpec.pvcName: is required with ReadWriteMany; name the claim that all members are to share'
    - name: a size with a unit
      object: {spec: {storageSpec: {volumeSizeRequest: 20Gi}}}
    - name: a shared claim
      object: {spec: {storageSpec: {accessModes: ReadWriteMany, pvcName: shared}}}
  storage-small:
    - name: a volume below the default quota
      object: {spec: {storageSpec: {volumeSizeRequest: 1Gi}}}
      warn:
        - 'spec.storageSpec.volumeSizeRequest: the default quota of 2 GiB, a second copy during defragmentation and 367 MiB of log need 4.4 GiB, but the volume has 1Gi; set spec.storageSpec.volumeSizeRequest to 5Gi, or set quota-backend-bytes to 343932928'
    - name: a shared claim, whose size is unknown
      object: {spec: {storageSpec: {accessModes: ReadWriteMany, pvcName: shared, volumeSizeRequest: 1Gi}}}
  storage-class-missing:
    - name: a class that does not exist
      missing: [fast]
      example: 'The StorageClass fast does not exist'
      object: {spec: {storageSpec: {storageClassName: fast}}}
      warn:
        - 'spec.storageSpec.storageClassName: StorageClass "fast" does not exist; create it, or a volume of that class for each new member'
    - name: a class that exists
      missing: []
      example: 'The StorageClass fast exists'
      object: {spec: {storageSpec: {storageClassName: fast}}}
  ephemeral-restart:
    - name: new options and a resize, without a volume
      stored: {spec: {storageSpec: null}}
      running: 3.6.12
      example: 'The cluster has no storageSpec, so its members have no volume'
      object: {spec: {size: 5, etcdOptions: ["--log-level=warn"]}}
      deny:
        - 'spec.etcdOptions: this change recreates the pods, and without a volume each member loses its data; keep the value that the pods run with, or create a cluster with a volume and move the data there'
    - name: a resize that would apply a stored version
      stored: {spec: {storageSpec: null}}
      running: 3.6.11
      object: {spec: {size: 5}}
      deny:
        - 'spec.version: this change recreates the pods, and without a volume each member loses its data; keep the value that the pods run with, or create a cluster with a volume and move the data there'
    - name: new options alone, which reach no pod
      stored: {spec: {storageSpec: null}}
      running: 3.6.12
      object: {spec: {etcdOptions: ["--log-level=warn"]}}
    - name: a resize alone
      stored: {spec: {storageSpec: null}}
      running: 3.6.12
      example: 'The cluster has no storageSpec, so its members have no volume'
      object: {spec: {size: 5}}
  change-dormant:
    - name: new options without a resize
      stored: {}
      running: 3.6.12
      object: {spec: {etcdOptions: ["--log-level=warn"]}}
      warn:
        - 'spec.etcdOptions: the operator applies this change only at the next resize, which then restarts every member; to apply it now, make the same change in the StatefulSet orders'
    - name: a new version without a resize
      stored: {}
      running: 3.6.12
      object: {spec: {version: v3.6.13}}
      warn:
        - 'spec.version: the operator applies this change only at the next resize, which then restarts every member; to apply it now, make the same change in the StatefulSet orders'
    - name: new options without a volume
      stored: {spec: {storageSpec: null}}
      running: 3.6.12
      object: {spec: {etcdOptions: ["--log-level=warn"]}}
      warn:
        - 'spec.etcdOptions: the operator applies this change only at the next resize, which then restarts every member; keep the stored value, as the members have no volume and would lose their data then'
    - name: a repair of options that stop etcd
      stored: {spec: {etcdOptions: ["--quota-backend-bytes=8Gi"]}}
      object: {spec: {etcdOptions: []}}
      warn:
        - 'spec.etcdOptions: the stored settings stop etcd, and the operator applies no change while a member is down; make the same change in the StatefulSet orders, and delete its stopped pods'
    - name: a version that the members do not run yet
      missing: []
      running: 3.6.11
      object: {}
      warn:
        - 'spec.version: the members run 3.6.11, and the operator gives them 3.6.12 only at the next resize; write v3.6.11, unless you want that change then'
    - name: new options together with a resize
      stored: {}
      running: 3.6.12
      object: {spec: {size: 5, etcdOptions: ["--log-level=warn"]}}
    - name: a label of the object itself
      stored: {}
      running: 3.6.12
      example: true
      object: {metadata: {labels: {team: data}}}
  resize-unsafe:
    - name: a resize while a stored option would stop etcd
      stored: {spec: {etcdOptions: ["--quota-backend-bytes=8Gi"]}}
      running: 3.6.12
      object: {spec: {size: 5}}
      deny:
        - 'spec.size: a resize gives the pods the stored settings, and spec.etcdOptions[0] would stop etcd; correct that field in the same change'
    - name: a resize that also corrects the option
      stored: {spec: {etcdOptions: ["--quota-backend-bytes=8Gi"]}}
      running: 3.6.12
      object: {spec: {size: 5, etcdOptions: ["--quota-backend-bytes=8589934592"]}}
  pod-template-invalid:
    - name: a label value with a space
      example: true
      object: {spec: {podTemplate: {metadata: {labels: {team: data platform}}}}}
      deny:
        - 'spec.podTemplate.metadata.labels[team]: "data platform" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit'
    - name: a toleration with an unknown effect
      object: {spec: {podTemplate: {spec: {tolerations: [{key: a, operator: Exists, effect: Never}]}}}}
      deny:
        - 'spec.podTemplate.spec.tolerations[0].effect: "Never" is not supported; use NoSchedule or PreferNoSchedule or NoExecute'
    - name: a label value with a dash
      object: {spec: {podTemplate: {metadata: {labels: {team: data-platform}}}}}
    - name: a label that the operator overwrites
      object: {spec: {podTemplate: {metadata: {labels: {app: any value}}}}}
  flag-syntax:
    - name: a flag and its value in one entry, with a space
      example: true
      object: {spec: {etcdOptions: ["--quota-backend-bytes 8589934592"]}}
      deny:
        - 'spec.etcdOptions[0]: "--quota-backend-bytes 8589934592" is not a flag, so etcd would exit; write "--quota-backend-bytes=8589934592"'
    - name: a flag without its dashes
      object: {spec: {etcdOptions: ["log-level=warn"]}}
      deny:
        - 'spec.etcdOptions[0]: "log-level=warn" is not a flag, so etcd would exit; write "--log-level=warn"'
    - name: a boolean whose value is an entry of its own
      object: {spec: {etcdOptions: ["--enable-pprof", "true"]}}
      deny:
        - 'spec.etcdOptions[1]: "true" is not a flag, so etcd would exit; join the two entries into "--enable-pprof=true"'
    - name: a last flag without its value
      object: {spec: {etcdOptions: ["--log-level"]}}
      deny:
        - 'spec.etcdOptions[0]: log-level needs a value, but has none; give it a value, or remove it'
    - name: a flag and its value as two entries
      object: {spec: {etcdOptions: ["--quota-backend-bytes", "8589934592"]}}
    - name: a single dash
      object: {spec: {etcdOptions: ["-log-level=warn"]}}
    - name: a flag and its value joined by an equals sign
      example: true
      object: {spec: {etcdOptions: ["--quota-backend-bytes=8589934592"]}}
  flag-unknown:
    - name: a misspelt flag
      example: true
      object: {spec: {etcdOptions: ["--quota-backend-byte=8589934592"]}}
      deny:
        - 'spec.etcdOptions[0]: etcd 3.6.12 has no flag "quota-backend-byte"; write quota-backend-bytes'
    - name: a flag that 3.6 has dropped
      object: {spec: {etcdOptions: ["--enable-v2=true"]}}
      deny:
        - 'spec.etcdOptions[0]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: the right spelling
      object: {spec: {etcdOptions: ["--quota-backend-bytes=8589934592"]}}
    - name: the same flag on 3.5
      object: {spec: {version: v3.5.21, etcdOptions: ["--enable-v2=true"]}}
    - name: a tag that names no release
      object: {spec: {version: latest, etcdOptions: ["--enable-v2=true"]}}
  flag-value:
    - name: a quota of 8Gi
      example: true
      object: {spec: {etcdOptions: ["--quota-backend-bytes=8Gi"]}}
      deny:
        - 'spec.etcdOptions[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592'
    - name: a quota of 8Gi as an entry of its own
      object: {spec: {etcdOptions: ["--quota-backend-bytes", "8Gi"]}}
      deny:
        - 'spec.etcdOptions[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592'
    - name: a quota in bytes
      object: {spec: {etcdOptions: ["--quota-backend-bytes=8589934592"]}}
  flag-timing:
    - name: a heartbeat too long for the default election timeout
      example: true
      object: {spec: {etcdOptions: ["--heartbeat-interval=500"]}}
      deny:
        - 'spec.etcdOptions[0]: heartbeat-interval is 500 ms, more than a fifth of the election timeout of 1000 ms; set election-timeout to 2500 or more, or lower heartbeat-interval'
    - name: both raised together
      object: {spec: {etcdOptions: ["--heartbeat-interval=500", "--election-timeout=5000"]}}
  flag-env-conflict:
    - name: data-dir, which the operator sets as a variable
      example: true
      object: {spec: {etcdOptions: ["--data-dir=/var/lib/etcd"]}}
      deny:
        - 'spec.etcdOptions[0]: etcd exits when the flag data-dir is set beside ETCD_DATA_DIR, which the operator sets; remove the flag'
    - name: initial-cluster-state
      object: {spec: {etcdOptions: ["--initial-cluster-state=new"]}}
      deny:
        - 'spec.etcdOptions[0]: etcd exits when the flag initial-cluster-state is set beside ETCD_INITIAL_CLUSTER_STATE, which the operator sets; remove the flag'
    - name: wal-dir, which has no such variable
      object: {spec: {etcdOptions: ["--wal-dir=/var/lib/etcd/wal"]}}
    - name: no data-dir
      example: true
      object: {spec: {etcdOptions: []}}
  flag-cannot-serve:
    - name: a quota of 8 bytes
      example: true
      object: {spec: {etcdOptions: ["--quota-backend-bytes=8"]}}
      deny:
        - 'spec.etcdOptions[0]: quota-backend-bytes is 8 bytes, which an empty database fills, so every write would fail; write the size in bytes, such as 2147483648 for 2 GiB'
    - name: a quota of 1 GiB
      object: {spec: {etcdOptions: ["--quota-backend-bytes=1073741824"]}}
  flag-reserved:
    - name: one name for every member
      example: true
      object: {spec: {etcdOptions: ["--name=orders"]}}
      deny:
        - 'spec.etcdOptions[0]: name must differ between members, but all of them would get this one value; remove it'
    - name: the pod's own name
      object: {spec: {etcdOptions: ["--name=$(POD_NAME)"]}}
  flag-listener:
    - name: clients on loopback only
      example: true
      object: {spec: {etcdOptions: ["--listen-client-urls=http://127.0.0.1:2379"]}}
      deny:
        - 'spec.etcdOptions[0]: listen-client-urls drops http://0.0.0.0:2379, where other pods reach the member; remove the flag'
    - name: metrics on the port of the clients
      object: {spec: {etcdOptions: ["--listen-metrics-urls=http://0.0.0.0:2379"]}}
      deny:
        - 'spec.etcdOptions[0]: listen-metrics-urls opens port 2379, which listen-client-urls needs; use a free port, such as 2381'
    - name: metrics on a port of their own
      object: {spec: {etcdOptions: ["--listen-metrics-urls=http://0.0.0.0:2381"]}}
  flag-force-new-cluster:
    - name: with three members
      example: true
      object: {spec: {etcdOptions: ["--force-new-cluster"]}}
      deny:
        - 'spec.etcdOptions[0]: each of the 3 members would start a cluster of its own, and their data would diverge; remove force-new-cluster, or use it only while size is 1'
    - name: with one member
      object: {spec: {size: 1, etcdOptions: ["--force-new-cluster"]}}
  flag-data-dir:
    - name: a log outside the volume
      example: true
      object: {spec: {etcdOptions: ["--wal-dir=/wal"]}}
      deny:
        - 'spec.etcdOptions[0]: "/wal" is outside the volume, so its data is lost with the pod; remove wal-dir, or use a folder under /var/lib/etcd'
    - name: a log on the volume
      object: {spec: {etcdOptions: ["--wal-dir=/var/lib/etcd/wal"]}}
    - name: removing a data-dir that etcd never started with
      stored: {spec: {etcdOptions: ["--data-dir=/var/lib/etcd/data"]}}
      object: {spec: {etcdOptions: []}}
  flag-file:
    - name: a certificate that no pod mounts
      example: true
      object: {spec: {etcdOptions: ["--cert-file=/certs/tls.crt", "--key-file=/certs/tls.key"]}}
      warn:
        - 'spec.etcdOptions[0]: cert-file needs the file "/certs/tls.crt", which the operator does not put into the pod; remove it, or build the file into an image of your own'
        - 'spec.etcdOptions[1]: key-file needs the file "/certs/tls.key", which the operator does not put into the pod; remove it, or build the file into an image of your own'
    - name: logs on standard error
      object: {spec: {etcdOptions: ["--log-outputs=stderr"]}}
    - name: no certificate
      example: true
      object: {spec: {etcdOptions: []}}
  flag-ineffective:
    - name: a compaction mode without a retention
      example: true
      object: {spec: {etcdOptions: ["--auto-compaction-mode=revision"]}}
      warn:
        - 'spec.etcdOptions[0]: auto-compaction-mode has no retention, so etcd never compacts; set auto-compaction-retention to a value such as 100000'
    - name: a compaction mode with a retention
      object: {spec: {etcdOptions: ["--auto-compaction-mode=revision", "--auto-compaction-retention=1000"]}}
  quota-lowered:
    - name: back to the default quota
      stored: {spec: {etcdOptions: ["--quota-backend-bytes=8589934592"]}}
      example: true
      object: {spec: {etcdOptions: []}}
      warn:
        - 'spec.etcdOptions: the quota falls from 8 GiB to 2 GiB, and a database above that becomes read-only; first see with etcdctl endpoint status that every member''s database is well below it'
    - name: a larger quota
      stored: {}
      object: {spec: {etcdOptions: ["--quota-backend-bytes=8589934592"]}}
  flag-risky:
    - name: no fsync
      example: true
      object: {spec: {etcdOptions: ["--unsafe-no-fsync"]}}
      warn:
        - 'spec.etcdOptions[0]: unsafe-no-fsync loses acknowledged writes when a node fails; remove it'
    - name: a quieter log
      object: {spec: {etcdOptions: ["--log-level=warn"]}}
    - name: fsync left on
      example: true
      object: {spec: {etcdOptions: []}}
  flag-unverified:
    - name: an unknown flag on a future release
      example: true
      object: {spec: {version: v3.9.0, etcdOptions: ["--new-flag=1"]}}
      warn:
        - 'spec.etcdOptions[0]: the flags of 3.9.0 are not known, and 3.7.3 has no "new-flag"; check that it exists, or remove it, or see etcd --help'
    - name: a known flag on a future release
      object: {spec: {version: v3.9.0, etcdOptions: ["--log-level=warn"]}}
    - name: a known flag on a known release
      example: true
      object: {spec: {version: v3.6.12, etcdOptions: ["--log-level=warn"]}}
  flag-deprecated:
    - name: a flag that 3.6 drops
      example: true
      object: {spec: {version: v3.5.21, etcdOptions: ["--enable-v2=true"]}}
      warn:
        - 'spec.etcdOptions[0]: etcd 3.6.16 has no flag enable-v2, and would not start; move any v2 keys to v3, remove it, and see that etcdutl check v2store (of 3.5.32 or a later 3.5) finds none on any member before you upgrade'
    - name: a flag that 3.6 keeps
      object: {spec: {version: v3.5.21, etcdOptions: ["--log-level=warn"]}}
    - name: without that flag
      example: true
      object: {spec: {version: v3.5.21, etcdOptions: []}}
  cluster-removed:
    - name: removed
      delete: true
      object: {}
      warn:
        - 'metadata.name: this cluster is no longer in the manifests, so a tool that prunes will delete it, and its volumes may go with it; take a snapshot first, or put the manifest back under the same name and namespace'
  members-colocated:
    - name: no affinity
      object: {}
      warn:
        - 'spec.podTemplate.spec.affinity.podAntiAffinity: nothing keeps the members on different nodes, so the loss of one node can stop the cluster; add a term that selects the label app=orders'
    - name: by the operator's label
      object: {spec: {podTemplate: {spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {controller: orders}}}]}}}}}}
  compaction-off:
    - name: not set
      object: {}
      warn:
        - 'spec.etcdOptions: etcd never compacts its history, so unless a client does, the database grows until it is read-only; set auto-compaction-retention to a value such as 1h'
  version-outdated:
    - name: far behind
      object: {spec: {version: v3.6.0}}
      warn:
        - 'spec.version: v3.6.0 lacks the fixes of 16 patch releases; use v3.6.16 or later'
  protected-dependency:
    - name: the namespace of a protected cluster
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
      disruption: {way: NAMESPACE_DELETE}
      deny:
        - 'the data of the protected EtcdCluster orders is at stake, as its claims go with the namespace; if you do mean to delete it, take a snapshot and remove the label admission.etcd.tkestack.io/protected from that object'
    - name: the namespace of a cluster whose label is false
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "false"}}}
      disruption: {way: NAMESPACE_DELETE}
  quorum-at-stake:
    - name: an eviction while another member is down
      object: {}
      disruption: {way: EVICTION, down: [2]}
      deny:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
    - name: an eviction while all are up
      object: {}
      disruption: {way: EVICTION}
    - name: a delete, by which the operator may be restoring the cluster
      object: {}
      disruption: {way: POD_DELETE, down: [2]}
      warn:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down) (not blocking, as an operator owns the workload, and may be restoring it); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
  guard-limited:
    - name: members without a readiness probe
      object: {}
      disruption: {way: EVICTION, unprobed: true}
      warn:
        - 'etcd has no readiness probe, so the guard counts a member as up once its container has started; add a probe that asks for /readyz, or for /health before etcd 3.5.11'
    - name: members with a probe on different nodes
      object: {}
      disruption: {way: EVICTION}
  quorum-lost:
    - name: two of three members are down
      object: {}
      health: {0: {leader: false}, 1: {trouble: is not ready (CrashLoopBackOff)}, 2: {trouble: is not ready (CrashLoopBackOff)}}
      deny:
        - 'etcd has no quorum and takes no writes, as orders-0 has no leader, orders-1 is not ready (CrashLoopBackOff) and orders-2 is not ready (CrashLoopBackOff); bring the members back with their data, starting with kubectl -n prod describe pod orders-1; restore a snapshot only if a majority has lost its data'
  member-down:
    - name: one of three members is down
      object: {}
      health: {2: {trouble: is not ready (CrashLoopBackOff)}}
      warn:
        - 'orders-2 is not ready (CrashLoopBackOff), so no other member may fail; repair that before you restart or change anything else, starting with kubectl -n prod describe pod orders-2; if a member is gone for good, use etcdctl member remove'
  alarm-raised:
    - name: the database is full
      object: {}
      health: {all: {alarm: NOSPACE}}
      deny:
        - 'the alarm NOSPACE is raised, so etcd takes no writes; if your keys alone fill it, first raise quota-backend-bytes, or delete keys and audit again; then run etcdctl compact --physical 500, etcdctl defrag --cluster and etcdctl alarm disarm'
  quota-near:
    - name: the database has 1,800 MiB, of which 300 are in use
      object: {}
      health: {1: {mib: 1800, mibInUse: 300}}
      warn:
        - 'the database of orders-1 fills 87% of its quota of 2 GiB, and etcd stops taking writes when it is full; run etcdctl defrag on one member at a time, which frees about 1.5 GiB'
  cluster-split:
    - name: one member has founded a cluster of its own
      object: {}
      health: {0: {cluster: 5e1f0a77b3c94d02}}
      deny:
        - 'the members are not one cluster, so clients see different data: orders-0 is in the cluster 5e1f0a77b3c94d02 with 3 listed, orders-1 is in the cluster cdf818194e3a8c32 with 3 listed and orders-2 is in the cluster cdf818194e3a8c32 with 3 listed; stop the clients, take a snapshot of each part, and keep the part with the right data; add each other member to it with etcdctl member add and an empty data folder, after etcdctl member remove if it is still listed there'
  settings-drift:
    - name: one member still runs 3.5.21
      object: {}
      health: {2: {version: 3.5.21}}
      warn:
        - 'orders-2 runs with etcd 3.5.21, but the manifest says 3.6.12, so the next restart changes the release; correct the manifest if that is an earlier minor release or skips one, and otherwise take a snapshot and restart them one at a time'
  certificate-expiring:
    - name: a certificate expired yesterday
      object: {}
      health: {0: {daysLeft: -1}}
      deny:
        - 'the certificate on port 2379 of orders-0 expired at 2029-12-31T00:00:00Z; replace its files with a renewed one, which etcd reads without a restart'
  claim-terminating:
    - name: one member's claim has been deleted
      object: {}
      health: {1: {deletedClaim: true}}
      warn:
        - 'the claim data-orders-1 has been deleted, so orders-1 loses its data when its pod is next replaced; take a snapshot now, and set persistentVolumeReclaimPolicy to Retain on the claim''s volume to keep the data'
  rollout-stalled:
    - name: the first new pod keeps crashing
      object: {}
      health: {rollingOut: true, 2: {trouble: is not ready (CrashLoopBackOff)}}
      warn:
        - 'the rollout has not reached every pod, and waits for orders-2, which is not ready (CrashLoopBackOff); correct the template or roll it back, and then delete that pod, as the controller may not replace one that is not ready'
  quota-below-database:
    - name: the database has 1,500 MiB
      stored: {}
      object: {spec: {etcdOptions: [--quota-backend-bytes=1073741824]}}
      health: {all: {mib: 1500}}
      deny:
        - 'spec.etcdOptions[0]: the quota of 1 GiB is below the 1.5 GiB that the database of orders-0 has now, so etcd would stop taking writes; keep a higher quota, or first shrink the database with etcdctl compact and etcdctl defrag'
  upgrade-unhealthy:
    - name: one member is down
      stored: {spec: {version: v3.5.33}}
      object: {spec: {version: v3.6.14}}
      health: {2: {trouble: is not ready (CrashLoopBackOff)}}
      deny:
        - 'spec.version: an upgrade restarts every member, but orders-2 is not ready (CrashLoopBackOff); repair that first; etcd-admission audit says how'

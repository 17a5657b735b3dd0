# What the policy does with doubts and files. CommandCasesTest describes the keys.
- name: an unknown release only warns by default
  pod: &latest ["v3.6.5", "latest", "--data-dir=/d", "--data-dir=/d, --enable-v2"]
  says: ["not blocking, as the release is not known"]
- name: an explicit deny blocks it
  pod: *latest
  policy: "rules: {flag-unknown: deny}"
  exit: 1
  says: ["denied by the policy, although the release is not known"]
- name: so does one for a namespace
  pod: *latest
  policy: "namespaces: [{match: [default], rules: {flag-unknown: deny}}]"
  exit: 1
- name: so it does with an image of one's own
  pod: ["quay.io/coreos/etcd:v3.6.5", "registry.example/etcd", "command: [etcd, --data-dir=/d]", "args: [--enable-v2]"]
  policy: "rules: {flag-unknown: deny}"
  exit: 1
- name: the profile warn still softens it
  pod: *latest
  policy: "{profile: warn, rules: {flag-unknown: deny}}"
- name: an object that an operator owns still only gets warnings
  pod: ["v3.6.5", "latest", "--data-dir=/d", "--data-dir=/d, --enable-v2", "{name: etcd}", "{name: etcd, ownerReferences: [{kind: Database}]}"]
  policy: "rules: {flag-unknown: deny}"
  says: ["not blocking, as a controller owns this Pod"]
- name: a downgrade behind a digest
  old: {statefulset: ["v3.6.14", "v3.6.14@sha256:aa"]}
  statefulset: &digest ["v3.6.14", "v3.5.21@sha256:bb"]
  policy: "rules: {version-downgrade: deny}"
  exit: 1
- name: a rollback still only gets warnings
  old: {statefulset: ["v3.6.14", "v3.6.14@sha256:aa", "kind: StatefulSet", "kind: StatefulSet\nstatus: {replicas: 3, readyReplicas: 0}"]}
  statefulset: *digest
  policy: "rules: {version-downgrade: deny}"
  says: ["not blocking, as no pod is ready"]
- name: a custom rule warns about an unknown value by default
  pod: &hidden ["env: []", "envFrom: [{configMapRef: {name: a}}]"]
  policy: "custom: [{id: quiet, expression: 'etcd.flags[?\"log-level\"].orValue(\"info\") != \"debug\"'}]"
  says: ["warn: ", "[quiet]"]
- name: and blocks if its deny is written out
  pod: *hidden
  policy: "custom: [{id: quiet, action: deny, expression: 'etcd.flags[?\"log-level\"].orValue(\"info\") != \"debug\"'}]"
  exit: 1
- name: a custom rule denies in the profile compatible too
  pod: []
  policy: "{profile: compatible, custom: [{id: never, expression: 'false'}]}"
  exit: 1
- name: an exception for kubeadm's file
  files: &kubeadm
    kubeadm.yaml: "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, kubernetesVersion: v1.34.0, etcd: {local: {extraArgs: [{name: enable-v2, value: 'true'}]}}}"
  policy: "exceptions: [{file: ./new/kubeadm.yaml, rules: [flag-unknown], reason: our own build}]"
  says: ["excepted by the policy: our own build"]
- name: it does not cover a file of that name elsewhere
  files: *kubeadm
  policy: "exceptions: [{file: kubeadm.yaml, rules: [flag-unknown], reason: a}]"
  exit: 1
- name: with a name too, both must match
  pod: ["--data-dir=/d", "--data-dir=/d, --enable-v2"]
  policy: "exceptions: [{file: new/etcd.yaml, name: other, rules: [flag-unknown], reason: a}]"
  exit: 1
- name: an exception needs an object or a file
  pod: []
  policy: "exceptions: [{rules: [flag-unknown], reason: a}]"
  exit: 2
  says: ["or name a file"]
- name: a custom rule does not trust a flag that an unknown argument may replace
  pod: ["--data-dir=/d", "--data-dir=/d, --log-level=info, $(EXTRA)", "env: []", "env: [{name: EXTRA, valueFrom: {configMapKeyRef: {name: a, key: b}}}]"]
  policy: "custom: [{id: quiet, expression: 'etcd.flags[\"log-level\"] != \"debug\"'}]"
  says: ["warn: ", "[quiet]"]

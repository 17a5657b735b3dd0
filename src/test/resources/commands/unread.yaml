# An etcd that is there is either judged or counted as unread. CommandCasesTest describes the keys.
- name: the default forms judge a StatefulSet
  statefulset: ["args:\n", "args:\n            - --enable-v2\n"]
  exit: 1
  says: ["[flag-unknown]", "1 checked, 1 denied"]
- name: the earlier scope
  statefulset: ["kind: StatefulSet", "kind: StatefullSet"]
  run: check --forms=kstone --allow-empty {}
  says: ["0 checked, 0 denied, 0 warned, 1 skipped\n"]
- name: a script
  pod: &script ["quay.io/coreos", "registry.example", "[etcd, --data-dir=/d]", "[/scripts/start.sh]"]
  exit: 2
  says: ["etcd.yaml:1: default/etcd: this etcd is unread: etcd is started by a program or a file that is not in the input", "make etcd itself the command, or pass --allow-unread [settings-unread]", "0 checked, 0 denied, 0 warned, 0 skipped, 1 unread\n"]
- name: in JSON
  pod: *script
  run: check -o json {}
  exit: 2
  says: ['"unread": true', '"allowed": false', '"checked": 0', '"unread": 1', '"errors"']
- name: a run with nothing unread says so in JSON
  pod: []
  run: check -o json {}
  says: ['"checked": 1', '"unread": 0']
- {name: in SARIF, pod: *script, run: "check -o sarif {}", exit: 2, says: ["this etcd is unread", '"executionSuccessful": false']}
- {name: for GitHub, pod: *script, run: "check -o github {}", exit: 2, says: ["::error file="]}
- {name: for GitLab, pod: *script, run: "check -o gitlab {}", exit: 2, says: ['"severity": "blocker"']}
- {name: in JUnit, pod: *script, run: "check -o junit {}", exit: 2, says: ['errors="1"']}
- name: allowed by the flag
  pod: *script
  run: check --allow-unread --fail-on-warn {}
  says: ["note: default/etcd: this etcd is unread (not blocking, as --allow-unread is given)", "0 checked, 0 denied, 0 warned, 0 skipped, 1 unread\n"]
- name: allowed by an exception
  pod: *script
  policy: "exceptions: [{namespace: default, name: etcd, rules: [settings-unread], reason: checked by hand}]"
  says: ["note: ", "excepted by the policy: checked by hand", "1 unread"]
- name: not by an exception that has ended
  pod: *script
  policy: "exceptions: [{namespace: default, name: etcd, rules: [settings-unread], reason: a, until: 2020-01-01}]"
  exit: 2
- name: not by an exception for another rule
  pod: *script
  policy: "exceptions: [{namespace: default, name: etcd, rules: [flag-unknown], reason: a}]"
  exit: 2
- name: a policy that denies it wins over the flag
  pod: *script
  policy: "rules: {settings-unread: deny}"
  run: check --allow-unread {}
  exit: 1
- name: envFrom alone
  pod: ["[etcd, --data-dir=/d]", "[etcd]", "env: []", "envFrom: [{configMapRef: {name: a}}]"]
  exit: 2
  says: ["envFrom", "1 unread"]
- name: envFrom beside a flag is only a note
  pod: ["env: []", "envFrom: [{configMapRef: {name: a}}]"]
  says: ["note: ", "1 checked, 0 denied, 0 warned, 0 skipped\n"]
- name: a configuration file that is not in the input
  pod: &configured ["--data-dir=/d", "--config-file=/etc/etcd/etcd.conf.yml"]
  exit: 2
  says: ['the settings in the file "/etc/etcd/etcd.conf.yml" are not judged', "1 unread"]
- name: a configuration file that is
  pod: *configured
  files: {conf/etcd.conf.yml: "quota-backend-bytes: 8Gi"}
  exit: 1
  says: ["2 checked, 1 denied, 0 warned, 0 skipped\n"]
- name: a misspelt kind
  statefulset: ["kind: StatefulSet", "kind: StatefullSet"]
  pod: []
  exit: 2
  says: ['kind "StatefullSet" is not known; write kind: StatefulSet', "1 checked, 0 denied, 0 warned, 0 skipped, 1 unread\n"]
- name: a misspelt EtcdCluster
  files: {a.yaml: "{apiVersion: etcd.tkestack.io/v1alpha1, kind: EtcdClustr, metadata: {name: a}, spec: {size: 3}}"}
  exit: 2
  says: ["write kind: EtcdCluster", "1 unread"]
- {name: an apiVersion that never was, statefulset: [apps/v1, apps/v2], exit: 2, says: ["write apiVersion: apps/v1", "1 unread"]}
- {name: another project's StatefulSet, statefulset: [apps/v1, apps.kruise.io/v1beta1], exit: 2, says: ["do not read the kind", "1 unread"]}
- name: kubeadm's earlier API
  files: {a.yaml: "{apiVersion: kubeadm.k8s.io/v1beta2, kind: ClusterConfiguration, etcd: {local: {dataDir: /a}}}"}
  exit: 2
  says: ["1 unread"]
- name: another operator
  files: {a.yaml: "{apiVersion: druid.gardener.cloud/v1alpha1, kind: Etcd, metadata: {name: a}, spec: {replicas: 3}}"}
  exit: 2
  says: ["default/a: this etcd is unread"]
- name: Helm releases
  files:
    flux.yaml: &release "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: kv, namespace: store}, spec: {chart: {spec: {chart: etcd}}}}"
    argo.yaml: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {sources: [{chart: etcd}]}}"
    inside.yaml: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: b}, spec: {chart: {spec: {chart: apisix}}, values: {etcd: {replicaCount: 3}}}}"
    client.yaml: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: c}, spec: {chart: {spec: {chart: cilium}}, values: {etcd: {enabled: true, endpoints: [a]}}}}"
    off.yaml: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: d}, spec: {chart: {spec: {chart: milvus}}, values: {etcd: {enabled: false, replicaCount: 3}}}}"
    operator.yaml: "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: e}, spec: {chart: {spec: {chart: etcd-operator}}}}"
  exit: 2
  says: ["store/kv: this etcd is unread: its Helm chart runs etcd", "3 skipped, 3 unread\n"]
- name: a release with an exception
  files: {flux.yaml: *release}
  policy: "exceptions: [{namespace: store, name: kv, rules: [settings-unread], reason: rendered in another job}]"
  says: ["note: store/kv: this etcd is unread"]
- name: charts' folders
  files:
    kv/Chart.yaml: "name: kv"
    kv/templates/a.yaml: "name: {{ .Release.Name }}\nargs: [--listen-client-urls=http://0.0.0.0:2379]"
    wrapper/Chart.yaml: "{name: wrapper, dependencies: [{name: etcd}]}"
    earlier/Chart.yaml: "name: earlier"
    earlier/requirements.yaml: "dependencies: [{name: etcd}]"
    without/Chart.yaml: "{name: without, dependencies: [{name: etcd, condition: etcd.enabled}]}"
    without/values.yaml: "etcd: {enabled: false}"
    web/Chart.yaml: "name: web"
    web/templates/a.yaml: "name: {{ .Release.Name }}\nargs: [--etcd-servers=a]"
    web/templates/policy.yaml: "name: {{ .Release.Name }}\nforbidden: ['ETCD_LISTEN_PEER_URLS']"
  exit: 2
  says: ["kv/Chart.yaml: this etcd is unread: this chart runs etcd", "wrapper/Chart.yaml: this etcd is unread", "earlier/Chart.yaml: this etcd is unread", "3 unread\n"]
- name: a Compose file whose service is defined out of sight
  files: {compose.yaml: "services: {etcd: {extends: {file: ../shared.yaml, service: etcd}}}"}
  exit: 2
  says: ["1 unread"]
- name: a unit that runs a script
  files: &unit {etcd.service: "[Unit]\nDescription=etcd\n[Service]\nExecStart=/opt/start-etcd.sh\n"}
  exit: 2
  says: ["0 skipped, 1 unread\n"]
- name: a unit whose settings are all in a file of the input
  files:
    etcd.service: "[Service]\nEnvironmentFile=-/etc/etcd/etcd.conf\nExecStart=/usr/bin/etcd\n"
    etcd.conf: "ETCD_MAX_WALS=5"
  says: ["1 checked, 0 denied, 0 warned, 1 skipped\n"]
- name: a unit with an exception for its file
  files: *unit
  policy: "exceptions: [{file: new/etcd.service, rules: [settings-unread], reason: a}]"
  says: ["1 unread"]
- name: an annotation of the pod is filled in
  statefulset:
    - "replicas: 3"
    - "replicas: 5"
    - "      labels: {app: etcd}\n"
    - "      labels: {app: etcd}\n      annotations: {serviceName: etcd}\n"
    - ".etcd:2380"
    - ".$(SERVICE_NAME):2380"
    - "env:\n"
    - "env:\n            - {name: SERVICE_NAME, valueFrom: {fieldRef: {fieldPath: \"metadata.annotations['serviceName']\"}}}\n"
  exit: 1
  says: ['no member named "etcd-3"', "[replicas-membership]"]
- name: a list of members that stays unknown
  statefulset: [".etcd:2380", ".$(NODE):2380", "env:\n", "env:\n            - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}\n"]
  says: ["note: default/etcd: initial-cluster has a value that only the pod knows", "1 checked"]
- name: upgrade does not call a script ready
  statefulset: &old ["quay.io/coreos/etcd:v3.6.14", "registry.example/etcd:v3.5.33", "command: [etcd]", 'command: [/scripts/start.sh]']
  run: upgrade --to 3.6 {}
  exit: 1
  says: ["not all of its settings were read"]
  never: ["no setting in this document has to change"]
- name: nor does it rewrite one
  statefulset: *old
  run: upgrade --to 3.6 --write {}
  exit: 1
  says: ["the next step is not written", "made 0 changes"]
- name: not even when that is allowed, or only for a patch release
  statefulset: *old
  run: upgrade --to 3.5 --write --allow-unread -o json {}
  says: ['"unread settings"', '"ready": 0', '"unread": 1', "made 0 changes"]
- name: nor an etcd whose envFrom may hold a dropped variable
  pod: ["v3.6.5", "v3.5.33", "env: []", "envFrom: [{configMapRef: {name: a}}]"]
  run: upgrade --to 3.6 --write {}
  exit: 1
  says: ["made 0 changes"]
- name: upgrade names what it cannot plan
  files: {flux.yaml: *release}
  run: upgrade --to 3.6 -o json {}
  exit: 2
  says: ["this etcd is unread", '"unread": 1']
- name: a start script in a file
  pod: ["[etcd, --data-dir=/d]", "[/scripts/start.sh]"]
  exit: 2
  says: ["1 unread"]
- name: other ways to write one down
  files:
    helmfile.yaml: "releases: [{name: kv, chart: bitnami/etcd}]"
    argo.yaml: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {repoURL: 'oci://mirror.example/charts/etcd', path: .}}}"
    template.yaml: "{apiVersion: template.openshift.io/v1, kind: Template, objects: [{spec: {containers: [{image: 'etcd:v3.6.5', command: [etcd]}]}}]}"
    kops.yaml: "{apiVersion: kops.k8s.io/v1alpha2, kind: Cluster, spec: {etcdClusters: [{name: main}]}}"
    rke.yaml: "services: {etcd: {extra_args: {max-wals: 5}}}"
  exit: 2
  says: ["0 skipped, 5 unread\n"]
- name: clients, backups and alerts are no etcd
  pod: []
  files:
    tar.yaml: "{apiVersion: batch/v1, kind: Job, spec: {template: {spec: {containers: [{image: alpine, command: [sh, -c, tar czf /b/x.tgz /var/lib/etcd]}]}}}}"
    prose.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: alpine, command: [sh, -c, \"cat <<E\\netcd backup starting\\nE\"]}]}}"
    client.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: b}, spec: {containers: [{image: proxy, args: [--backend, etcd, --name=a]}]}}"
    backup.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: c}, spec: {containers: [{name: etcd, image: 'etcd:v3.6.5', command: [/scripts/backup.sh]}]}}"
    imported.yaml: "{apiVersion: kstone.tkestack.io/v1alpha2, kind: EtcdCluster, spec: {clusterType: imported}}"
    job.yaml: "name: {{ name }}\nimage: quay.io/coreos/etcd:v3.6.5\ncommand: [etcdctl, snapshot, save, a]\n"
    alerts.yaml.j2: "summary: {{ name }} is near its --quota-backend-bytes limit\n"
  says: ["1 checked, 0 denied, 0 warned, 6 skipped\n"]
- name: an init container that shares only another folder of Bitnami's volume writes no configuration
  files:
    a.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: a}
      spec:
        initContainers: [{name: chown, image: shell, volumeMounts: [{name: scratch, mountPath: /tmp, subPath: tmp-dir}]}]
        containers:
          - name: etcd
            image: bitnami/etcd:3.6.4-debian-12-r3
            env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_QUOTA_BACKEND_BYTES, value: 8Gi}]
            volumeMounts: [{name: scratch, mountPath: /opt/bitnami/etcd/conf/, subPath: app-conf-dir}]
        volumes: [{name: scratch, emptyDir: {}}]
  exit: 1
  says: ["[flag-value]", "1 checked"]

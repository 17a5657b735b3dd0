# Scripts that start etcd. CommandCasesTest describes the keys, and ShellAgreementIT compares the reader with real shells.
- name: a flag on a continued line, beside a command's output
  pod: &script
    - "quay.io/coreos/etcd:v3.6.5"
    - "registry.k8s.io/etcd:3.5.21-0"
    - "[etcd, --data-dir=/d]"
    - |-
      # the script
            - sh
            - -c
            - |
              IP=$(hostname -i)
              exec etcd --data-dir=/d \
                --advertise-client-urls "http://$IP:2379" \
                --quota-backend-bytes=8Gi \
                --listen-client-urls http://0.0.0.0:2379
  exit: 1
  says: ["etcd.yaml:15: deny: ", "write 8589934592 [flag-value]", "1 checked, 1 denied"]
- name: is fixed where it stands
  pod: *script
  run: check --fix {}
  leaves: {etcd.yaml: ["\n          --quota-backend-bytes=8589934592 \\\n          --listen-client-urls"]}
- name: a value that a variable brings is not overwritten
  pod: [&stock "quay.io/coreos/etcd:v3.6.5", &shell "registry.k8s.io/etcd:3.5.21-0", &direct "[etcd, --data-dir=/d]", '[sh, -c, "Q=8Gi; exec etcd --data-dir=/d --quota-backend-bytes=$Q"]']
  run: check --fix {}
  exit: 1
  says: ['not "8Gi"']
- name: a default and a trimmed variable
  pod: [*stock, *shell, *direct, '[sh, -c, "A=x-warning; exec etcd --data-dir=/d --log-level=${LEVEL:-${A#*-}}"]']
  exit: 1
  says: ['"warning"', "[flag-value]"]
- name: an image of one's own may set the variable
  pod: [*stock, "registry.example/etcd:3.5.21", *direct, '[sh, -c, "exec etcd --data-dir=/d --log-level=${LEVEL:-warning}"]']
  never: ["deny"]
- name: an exported variable
  pod: [*stock, *shell, *direct, '[sh, -c, "export ETCD_DATA_DIR=/e; exec etcd --data-dir=/d"]']
  exit: 1
  says: ["[flag-env-conflict]"]
- name: one that is not exported
  pod: [*stock, *shell, *direct, '[sh, -c, "ETCD_DATA_DIR=/e; exec etcd --data-dir=/d"]']
  says: ["1 checked, 0 denied, 0 warned"]
- name: a fault in the branch for a restart
  pod: [*stock, *shell, *direct, '[sh, -c, "if [ -d /d/member ]; then exec etcd --data-dir=/d --snapshot-count=x; fi; exec etcd --data-dir=/d"]']
  exit: 1
  says: ["snapshot-count", "[flag-value]"]
- name: a fault in a branch that may never be taken
  pod: [*stock, *shell, *direct, '[sh, -c, "if ping -c1 peer; then exec etcd --data-dir=/d --snapshot-count=x; fi; exec etcd --data-dir=/d"]']
  says: ["not blocking, as the script may never start etcd in this way"]
- name: a fault in both such branches
  pod: [*stock, *shell, *direct, '[sh, -c, "F=--snapshot-count=x; if ping -c1 peer; then exec etcd --data-dir=/d $F --name=a; fi; exec etcd --data-dir=/d $F"]']
  exit: 1
- name: a branch that is never taken
  pod: [*stock, *shell, *direct, '[sh, -c, "case a in b) exec etcd --snapshot-count=x;; *) exec etcd --data-dir=/d;; esac"]']
  says: ["1 checked, 0 denied, 0 warned"]
- name: a line that has lost its backslash drops the data folder
  pod: [*stock, *shell, *direct, '[sh, -c, "exec etcd --name=a\n --data-dir=/d"]']
  old: {pod: [*stock, *shell, *direct, '[sh, -c, "exec etcd --name=a \\\n --data-dir=/d"]']}
  says: ["etcd does not get data-dir, as its command has ended above this line", "data-dir is not set", 'set it to "/d" [flag-data-dir]']
- name: a syntax error is unread
  pod: [*stock, *shell, *direct, '[sh, -c, "if true; then exec etcd --data-dir=/d"]']
  exit: 2
  says: ["cannot be followed, as it has a syntax error", "1 unread"]
- name: so is a script with the line ends of Windows
  pod: [*stock, *shell, *direct, '[sh, -c, "set -e\r\nexec etcd --data-dir=/d\r\n"]']
  exit: 2
  says: ["it has the line ends of Windows"]
- name: a space after a backslash
  pod: [*stock, *shell, *direct, '[sh, -c, "exec etcd --data-dir=/d \\ \n --name=a"]']
  exit: 1
  says: ["remove the space after the backslash"]
- name: so is a function that never returns
  pod: [*stock, *shell, *direct, '[sh, -c, "f() { f; f; }; f; exec etcd --data-dir=/d"]']
  exit: 2
  says: ["it is nested too deeply"]
- name: and a variable that doubles
  pod: [*stock, *shell, *direct, '[sh, -c, "A=a; for i in $(seq 60); do A=$A$A; done; exec etcd --name=$A"]']
  exit: 2
  says: ["it takes too many steps"]
- name: a secret that is filled into a flag is not shown
  pod: [*stock, *shell, *direct, '[sh, -c, "exec etcd --data-dir=/d --snapshot-count=$PASSWORD"]', "env: []", "env: [{name: PASSWORD, value: hunter2}]"]
  never: [hunter2]
- name: a list of members that a loop builds for too few pods
  statefulset:
    - "quay.io/coreos/etcd:v3.6.14"
    - *shell
    - "command: [etcd]\n          args:"
    - |-
      command:
                  - sh
                  - -c
                  - |
                    for i in $(seq 0 $((2 - 1))); do PEERS="${PEERS}${PEERS:+,}etcd-$i=http://etcd-$i.etcd:2380"; done
                    exec etcd --name=$HOSTNAME --data-dir=/var/lib/etcd --initial-cluster=$PEERS \
                      --listen-peer-urls=http://0.0.0.0:2380 --initial-advertise-peer-urls=http://$(hostname).etcd:2380
                unused:
  exit: 1
  says: ['has no member named "etcd-2"', "[replicas-membership]"]
- name: a label of the pod
  pod: ["{name: etcd}", "{name: etcd, labels: {level: loud}}", "env: []", "env: [{name: ETCD_LOG_LEVEL, valueFrom: {fieldRef: {fieldPath: \"metadata.labels['level']\"}}}]"]
  exit: 1
  says: ['"loud"']
- name: a ReplicationController
  files:
    rc.yaml: &controller |
      apiVersion: v1
      kind: ReplicationController
      metadata: {name: etcd}
      spec: {template: {spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.6.5", command: [etcd, --enable-v2]}]}}}
  exit: 1
  says: ["[flag-unknown]"]
- name: a Deployment of a retired version
  files:
    old.yaml: |
      apiVersion: extensions/v1beta1
      kind: Deployment
      metadata: {name: etcd}
      spec: {template: {spec: {containers: [{name: etcd, image: "quay.io/coreos/etcd:v3.6.5", command: [etcd, --enable-v2]}]}}}
  exit: 1
  says: ["[flag-unknown]"]

# Settings that a workload takes from ConfigMaps and Secrets. CommandCasesTest describes the keys.
- name: envFrom
  pod: &envFrom ["env: []", "envFrom: [{configMapRef: {name: settings}}]"]
  files: &badQuota
    settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data:
        ETCD_QUOTA_BACKEND_BYTES: 8Gi # the limit
  exit: 1
  says: ["settings.yaml:5: deny: ", "[flag-value]"]
- name: is fixed in the ConfigMap, as a string
  pod: *envFrom
  files: *badQuota
  run: check --fix {}
  leaves: {settings.yaml: ['ETCD_QUOTA_BACKEND_BYTES: "8589934592" # the limit']}
- name: but not if two etcds use it
  pod: *envFrom
  statefulset: ["          env:\n", "          envFrom: [{configMapRef: {name: settings}}]\n          env:\n"]
  files: *badQuota
  run: check --fix {}
  exit: 1
  says: ["another etcd uses these settings too"]
- name: env wins over envFrom
  pod: ["env: []", "envFrom: [{configMapRef: {name: settings}}]\n      env: [{name: ETCD_QUOTA_BACKEND_BYTES, value: \"8589934592\"}]"]
  files: *badQuota
  never: [deny]
- name: a ConfigMap of another namespace is not the one
  pod: ["{name: etcd}", "{name: etcd, namespace: a}", "env: []", "envFrom: [{configMapRef: {name: settings}}]"]
  files:
    settings.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: b}, data: {ETCD_LOG_LEVEL: loud}}"
  says: ["the variables from envFrom are not judged", "0 denied"]
- name: of two with one name, the one in the same folder counts
  in: prod
  pod: *envFrom
  files:
    prod/settings.yaml: &good "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {ETCD_LOG_LEVEL: info}}"
    test/settings.yaml: &loud "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {ETCD_LOG_LEVEL: loud}}"
  never: [deny, "not judged"]
- name: and neither if they are equally near
  pod: *envFrom
  files: {prod/settings.yaml: *good, test/settings.yaml: *loud}
  says: ["not judged", "0 denied"]
- name: valueFrom fills in a flag
  statefulset: &picked ["--data-dir=/var/lib/etcd", "--data-dir=/var/lib/etcd/$(DIR)", "env:\n", "env:\n            - {name: DIR, valueFrom: {configMapKeyRef: {name: settings, key: dir}}}\n"]
  files: {settings.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {dir: b}}"}
  old:
    statefulset: *picked
    files: {settings.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {dir: a}}"}
  exit: 1
  says: ['moves from "/var/lib/etcd/a" to "/var/lib/etcd/b"', "[flag-data-dir]"]
- name: a mounted configuration file
  pod: &configFile
    - "--data-dir=/d"
    - "--config-file=/c/etcd.yaml"
    - "volumeMounts: ["
    - "volumeMounts: [{name: c, mountPath: /c}, "
    - "volumes: ["
    - "volumes: [{name: c, configMap: {name: settings, items: [{key: conf, path: etcd.yaml}]}}, "
  files: &badFile
    settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data:
        conf: |
          data-dir: /d
          quota-backend-bytes: 8Gi
  exit: 1
  says: ["settings.yaml:7: deny: "]
- name: is fixed within the block
  pod: *configFile
  files: *badFile
  run: check --fix {}
  leaves: {settings.yaml: ["    data-dir: /d\n    quota-backend-bytes: 8589934592\n"]}
- name: and is unread without its ConfigMap
  pod: *configFile
  exit: 2
  says: ["1 unread"]
- name: a mounted script
  pod:
    - "quay.io/coreos/etcd:v3.6.5"
    - "registry.k8s.io/etcd:3.5.21-0"
    - "[etcd, --data-dir=/d]"
    - "[/c/start.sh, --snapshot-count=5000]"
    - "volumeMounts: ["
    - "volumeMounts: [{name: c, mountPath: /c}, "
    - "volumes: ["
    - "volumes: [{name: c, configMap: {name: settings}}, "
  files:
    settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data:
        common.sh: |
          flags=(--data-dir=/d --log-level=loud)
        start.sh: |
          #!/usr/bin/env bash
          . /c/common.sh
          exec etcd "${flags[@]}" "$@"
  exit: 1
  says: ["settings.yaml:6: deny: ", '"loud"']
- name: only the names of a Secret's keys are used
  pod: ["env: []", "envFrom: [{secretRef: {name: settings}}]"]
  files:
    secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: settings}, stringData: {ETCD_DATA_DIR: hunter2, ETCD_LOG_LEVEL: hunter2}}"
  run: check -o json {}
  exit: 1
  says: ["flag-env-conflict"]
  never: [hunter2, flag-value]
- name: a generator's file of variables
  pod: *envFrom
  files: &generated
    kustomization.yaml: "{resources: [etcd.yaml], configMapGenerator: [{name: settings, envs: [settings.env], literals: [ETCD_NAME=a]}]}"
    settings.env: "# limits\nETCD_QUOTA_BACKEND_BYTES=8Gi\n"
  exit: 1
  says: ["settings.env:2: deny: default/etcd", "1 checked, 1 denied"]
- name: is fixed in that file
  pod: *envFrom
  files: *generated
  run: check --fix {}
  leaves: {settings.env: ["ETCD_QUOTA_BACKEND_BYTES=8589934592\n"]}
- name: a generator's script is judged again after its fix
  pod: ["quay.io/coreos/etcd:v3.6.5", "registry.k8s.io/etcd:3.5.21-0", "[etcd, --data-dir=/d]", "[sh, /c/start.sh]", "volumeMounts: [", "volumeMounts: [{name: c, mountPath: /c}, ", "volumes: [", "volumes: [{name: c, configMap: {name: settings}}, "]
  files:
    kustomization.yaml: "{resources: [etcd.yaml], configMapGenerator: [{name: settings, files: [start.sh]}]}"
    start.sh: "exec etcd --data-dir=/d --quota-backend-bytes 8Gi\n"
  run: check --fix {}
  leaves: {start.sh: ["--quota-backend-bytes 8589934592\n"]}
- name: a document that is a list is no ConfigMap
  pod: *envFrom
  files: {settings.yaml: *good, playbook.yaml: "[{hosts: all}]", list.yaml: "{apiVersion: v1, kind: List, items: [3, [a]]}"}
  says: ["1 checked, 0 denied"]
- name: the list of what was read
  pod: *envFrom
  files: {settings.yaml: *good}
  run: check --list {}
  says: ["workload", "3.6.5", "etcd.yaml", "settings.yaml"]
- name: and in JSON
  statefulset: []
  run: check --list -o json {}
  says: ['"form": "workload"', '"release": "3.6.14"', '"size": 3', '"files": [']

# What --fix and upgrade --write must leave as it is. CommandCasesTest describes the keys.
- name: an ignored CA in a file of variables
  files:
    etcd.env: |
      ETCD_LISTEN_CLIENT_URLS=https://127.0.0.1:2379
      ETCD_ADVERTISE_CLIENT_URLS=https://127.0.0.1:2379
      ETCD_CERT_FILE=a.crt
      ETCD_KEY_FILE=a.key
      ETCD_CA_FILE=ca.crt
      ETCD_PEER_CA_FILE=ca.crt
  run: check --etcd-version=3.4.16 --fix {}
  says: ["write ETCD_TRUSTED_CA_FILE, after which clients will need certificates", "peers will need certificates", "made 0 changes", "fixable with --fix --unsafe-fixes"]
- name: an ignored CA in a Pod
  pod: ["env: []", "env: [{name: ETCD_CA_FILE, value: /d/ca.crt}]"]
  run: check --fix {}
  says: ["made 0 changes"]
- name: an ignored ETCD_DEBUG beside a level
  pod: ["v3.6.5", "v3.5.21", "--data-dir=/d", "--data-dir=/d, --log-level=warn", "env: []", 'env: [{name: ETCD_DEBUG, value: "true"}]']
  run: check --fix {}
  leaves: {etcd.yaml: ["--log-level=warn", "env: []"]}
- name: the same in a file of variables
  files: {etcd.env: "ETCD_LOG_LEVEL=warn\nETCD_DEBUG=true\nETCD_NAME=a\n"}
  run: check --etcd-version=3.5.21 --fix {}
  leaves: {etcd.env: ["ETCD_LOG_LEVEL=warn\nETCD_NAME=a\n"]}
- name: an upgrade keeps a variable in effect under its new name
  pod: ["v3.6.5", "v3.6.14", "env: []", 'env: [{name: ETCD_EXPERIMENTAL_CORRUPT_CHECK_TIME, value: 1h}]']
  run: upgrade --to 3.7 --write {}
  leaves: {etcd.yaml: ["name: ETCD_CORRUPT_CHECK_TIME", "v3.7."]}
- name: a risky flag is not switched on
  pod: &risky ["v3.6.5", "v3.5.21", "--data-dir=/d", "--data-dir=/d, --unsafe-no-fsync=yes"]
  run: check --fix {}
  exit: 1
  says: ["made 0 changes"]
- name: not even if the policy ignores the warning
  pod: *risky
  policy: "rules: {flag-risky: ignore}"
  run: check --fix {}
  exit: 1
- name: a new name may clash with a variable that is out of sight
  pod: ["--data-dir=/d", "--data-dir=/d, --experimental-corrupt-check-time=1h", "env: []", "envFrom: [{configMapRef: {name: a}}]"]
  run: check --fix {}
  says: ["made 0 changes"]
- name: k3s sets the old key itself
  files: {config.yaml: "etcd-arg: [experimental-initial-corrupt-check=true]\n"}
  run: check --etcd-version=3.6.5 --fix {}
  says: ["remove it, as k3s or RKE2 sets the same value"]
  leaves: {config.yaml: ["etcd-arg: []"]}
- name: another value for that key stays under the old name
  files: {config.yaml: "etcd-arg: [experimental-watch-progress-notify-interval=10s]\n"}
  run: check --etcd-version=3.6.5 --fix --unsafe-fixes {}
  says: ["keep it for as long as k3s or RKE2 runs etcd 3.6"]
  leaves: {config.yaml: ["[experimental-watch-progress-notify-interval=10000000000]"]}
- name: the gate is denied beside k3s's key
  files: {config.yaml: "etcd-arg: [feature-gates=InitialCorruptCheck=true]\n"}
  run: check --etcd-version=3.6.5 {}
  exit: 1
  says: ["as k3s or RKE2 sets it, experimental-initial-corrupt-check cannot be set beside"]
- name: Talos is not advised to use a gate either
  files: {talos.yaml: "cluster: {etcd: {extraArgs: {experimental-compact-hash-check-enabled: 'false'}}}\n"}
  policy: "rules: {flag-reserved: ignore}"
  run: check --etcd-version=3.6.5 --fix --unsafe-fixes {}
  says: ["keep it for as long as Talos runs etcd 3.6", "made 0 changes"]
- name: a file that SOPS has sealed
  pod: &sealed ["v3.6.5", "v3.5.21", "--data-dir=/d", "--data-dir=/d, --quota-backend-bytes=2Gi", "kind: Pod", "kind: Pod\nsops: {mac: a, version: 3.9.0, encrypted_regex: ^value$}"]
  run: check --fix {}
  exit: 1
  says: ["note: ", "make the change with sops", "made 0 changes"]
- {name: its fix is not in the report, pod: *sealed, run: "check -o json {}", exit: 1, never: ['"patch"']}
- name: nor is it upgraded
  pod: ["v3.6.5", "v3.5.33", "kind: Pod", "kind: Pod\nsops: {mac: a}"]
  run: upgrade --to 3.6 --diff {}
  exit: 1
  says: ["make the change with sops", "would make 0 changes"]
- name: a sealed List
  files:
    a.yaml: |
      apiVersion: v1
      kind: List
      items: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: "etcd:v3.6.5", command: [etcd, --pre-vote=yes]}]}}]
      sops:
        mac: ENC[AES256_GCM,data:AAAA,type:str]
  run: check --fix {}
  exit: 2
  says: ["SOPS", "made 0 changes"]
- name: an overlay that patches by position
  statefulset: &dropped ["args:\n", "args:\n            - --enable-v2=false\n"]
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: &byPosition |
      resources: [../base]
      patches:
        - target: {kind: StatefulSet}
          patch: '[{op: replace, path: /spec/template/spec/containers/0/args/1, value: "--name=$(POD)"}]'
  run: check --fix {}
  exit: 1
  says: ["not fixed, as the patch in ", "prod/kustomization.yaml finds its entry by position", "made 0 changes"]
- name: it is found when only the base is named
  statefulset: *dropped
  in: base
  files: &overlay {base/kustomization.yaml: "resources: [statefulset.yaml]", prod/kustomization.yaml: *byPosition}
  run: check --fix {}/base
  exit: 1
  says: ["made 0 changes"]
- name: it stops an upgrade too
  statefulset: ["v3.6.14", "v3.5.33", "args:\n", "args:\n            - --enable-v2=false\n"]
  in: base
  files: *overlay
  run: upgrade --to 3.6 --write {}
  exit: 1
  says: ["finds its entry by position", "made 0 changes"]
- name: a value in that list can still be fixed
  statefulset: ["args:\n", "args:\n            - --pre-vote=yes\n"]
  in: base
  files: *overlay
  run: check --fix {}
  leaves: {base/statefulset.yaml: ["--pre-vote=true"]}
- name: a component's patch in a file, far off in the repository
  statefulset: *dropped
  in: apps/etcd/base
  files:
    .git/HEAD: ""
    apps/etcd/base/kustomization.yaml: "resources: [statefulset.yaml]"
    clusters/eu/kustomization.yaml: "{resources: [../../apps/etcd/base], components: [../../parts]}"
    parts/kustomization.yaml: "{kind: Component, patches: [{path: name.yaml, target: {name: etcd}}]}"
    parts/name.yaml: "[{op: remove, path: /spec/template/spec/containers/0/args/0}]"
  run: check --fix {}/apps
  exit: 1
  says: ["parts/name.yaml finds its entry by position"]
- name: Flux's own patch
  statefulset: *dropped
  in: apps
  files:
    .git/HEAD: ""
    clusters/apps.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      spec: {path: ./apps, patches: [{patch: "[{op: remove, path: /spec/template/spec/containers/0/args/0}]"}]}
  run: check --fix {}/apps
  exit: 1
  says: ["clusters/apps.yaml finds its entry by position"]
- name: a replacement by position
  statefulset: *dropped
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: "{resources: [../base], replacements: [{targets: [{fieldPaths: ['spec.template.spec.containers.[name=etcd].args.2']}]}]}"
  run: check --fix {}
  exit: 1
- name: patches that append, or are for something else, are no obstacle
  statefulset: *dropped
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: |
      resources: [../base]
      patches:
        - {target: {kind: StatefulSet}, patch: "[{op: add, path: /spec/template/spec/containers/0/args/-, value: --pre-vote}]"}
        - {target: {kind: Deployment}, patch: "[{op: remove, path: /spec/template/spec/containers/0/args/0}]"}
    other/kustomization.yaml: "patches: [{patch: '[{op: remove, path: /spec/template/spec/containers/0/args/0}]'}]"
  run: check --fix {}
  says: ["made 1 change"]
- name: an overlay that sets the renamed flag too
  statefulset: &renamed ["args:\n", "args:\n            - --experimental-corrupt-check-time=1h\n"]
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: "{resources: [../base], patches: [{patch: '[{op: add, path: /spec/template/spec/containers/0/args/-, value: --experimental-corrupt-check-time=2h}]'}]}"
  run: check --fix {}
  says: ["may have this setting too", "made 0 changes"]
- name: an overlay on a release that lacks the new name
  statefulset: *renamed
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: "{resources: [../base], images: [{name: quay.io/coreos/etcd, newTag: v3.5.21}]}"
  run: check --fix {}
  says: ["may run another release of etcd", "made 0 changes"]
- name: the advice to stop the pods does not delete their claims
  old: {statefulset: ["replicas: 3", &deleting "replicas: 3\n  persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}"]}
  statefulset: ["replicas: 3", *deleting, "--data-dir=/var/lib/etcd", "--data-dir=/var/lib/etcd/new"]
  exit: 1
  says: ["set whenScaled to Retain and only then stop the pods"]
- name: an overlay whose patch sets an earlier image
  statefulset: *renamed
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: "{resources: [../base], patches: [{patch: '[{op: replace, path: /spec/template/spec/containers/0/image, value: etcd:v3.5.21}]'}]}"
  run: check --fix {}
  says: ["may run another release of etcd", "made 0 changes"]
- name: an overlay that generates the variable
  statefulset: *renamed
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: "{resources: [../base], configMapGenerator: [{name: a, envs: [settings.txt]}]}"
    prod/settings.txt: "ETCD_CORRUPT_CHECK_TIME=2h"
  run: check --fix {}
  says: ["may have this setting too", "made 0 changes"]
- name: an overlay that only mirrors the image is no obstacle
  statefulset: *renamed
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: "{resources: [../base], images: [{name: quay.io/coreos/etcd, newName: mirror.example/etcd}]}"
  run: check --fix {}
  says: ["made 1 change"]
- name: an upgrade of a base whose overlay adds a dropped flag
  statefulset: ["v3.6.14", "v3.5.33"]
  in: base
  files:
    base/kustomization.yaml: "resources: [statefulset.yaml]"
    prod/kustomization.yaml: "{resources: [../base], patches: [{patch: '[{op: add, path: /spec/template/spec/containers/0/args/-, value: --enable-v2=false}]'}]}"
  run: upgrade --to 3.6 --write {}
  exit: 1
  says: ["has a setting that the new release lacks", "made 0 changes"]

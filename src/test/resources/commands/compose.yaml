# Compose files. CommandCasesTest describes the keys, and ComposeAgreementIT compares the reader with docker-compose.
- name: a command in one string
  files: &badQuota
    compose.yaml: |
      services:
        web: {image: nginx}
        etcd:
          image: quay.io/coreos/etcd:v3.5.21
          command: >
            etcd --data-dir=/d
            --quota-backend-bytes 8Gi
          volumes: ["data:/d"]
  exit: 1
  says: ["compose.yaml:6: deny: services.etcd.command", "write 8589934592 [flag-value]"]
- name: is fixed in its layout
  files: *badQuota
  run: check --fix {}
  leaves: {compose.yaml: ["etcd --data-dir=/d\n      --quota-backend-bytes 8589934592\n"]}
- name: flags without the program
  files: {compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: [--name=a]}}"}
  exit: 1
  says: ["write etcd before the flags [container-command]"]
- name: the release comes from .env
  files:
    compose.yaml: &fromDotEnv "services: {etcd: {image: 'quay.io/coreos/etcd:${TAG:-v3.5.21}', command: etcd --enable-v2}}"
    .env: "TAG=v3.6.5\n"
  exit: 1
  says: ["[flag-unknown]", "1 checked"]
- name: or else from the default
  files: {compose.yaml: *fromDotEnv}
  never: [deny]
- name: a variable that only the caller can set is unknown
  files: {compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: 'etcd --snapshot-count=${COUNT}'}}"}
  never: [deny]
- name: an env_file is judged as a part of its service
  files: &envFile
    compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', env_file: etcd.env}}"
    etcd.env: "ETCD_NAME: a\nETCD_LOG_LEVEL=loud # for now\n"
  exit: 1
  says: ["etcd.env:2: deny: ", '"loud"', "1 checked, 1 denied"]
- name: environment wins over it
  files:
    <<: *envFile
    compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', env_file: etcd.env, environment: [ETCD_LOG_LEVEL=info]}}"
  never: [deny]
- name: an override file adds variables
  files:
    compose.yaml: &withFlag "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --name=a}}"
    compose.override.yaml: "services: {etcd: {environment: {ETCD_NAME: b}}}"
  exit: 1
  says: ["[flag-env-conflict]", "1 checked"]
- name: and resets them with a tag
  files:
    compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', environment: {ETCD_LOG_LEVEL: loud}}}"
    compose.override.yaml: "services: {etcd: {environment: {ETCD_LOG_LEVEL: !reset null}}}"
  never: [deny]
- name: Bitnami's image without a password
  files: {compose.yaml: "services: {etcd: {image: 'bitnami/etcd:3.5.21'}}"}
  exit: 1
  says: ["[bitnami-setting]"]
- name: and with the word yes, which is no boolean here
  files: {compose.yaml: "services: {etcd: {image: 'bitnami/etcd:3.5.21', environment: {ALLOW_NONE_AUTHENTICATION: yes}, volumes: ['data:/bitnami/etcd']}}"}
  says: ["1 checked, 0 denied, 0 warned"]
- name: a mounted configuration file
  files:
    compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --config-file /c/etcd.yaml, volumes: ['./conf:/c:ro']}}"
    conf/etcd.yaml: "name: a\nquota-backend-bytes: 8Gi\n"
  exit: 1
  says: ["conf/etcd.yaml:2: deny: ", "1 checked"]
- name: a renamed volume
  files: {compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['store:/d']}}"}
  old: &sound {files: {compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['data:/d']}}"}}
  exit: 1
  says: ['from the volume "data" of the project to the volume "store" of the project', "[flag-data-dir]"]
- name: the same volume at another folder
  files: {compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/e, volumes: ['data:/e']}}"}
  old: *sound
  says: ["0 denied, 0 warned"]
- name: a renamed service keeps its history
  files: {compose.yaml: "services: {other: {image: 'quay.io/coreos/etcd:v3.5.21'}, kv: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['store:/d']}}"}
  old: {files: {compose.yaml: "services: {other: {image: 'quay.io/coreos/etcd:v3.5.21'}, etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['data:/d']}}"}}
  exit: 1
  says: ["[flag-data-dir]"]
- name: a renamed project has other volumes
  files: {compose.yaml: "{name: store, services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['data:/d']}}}"}
  old: &shop {files: {compose.yaml: "{name: shop, services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['data:/d']}}}"}}
  exit: 1
  says: ['from the volume "shop_data" to the volume "store_data"']
- name: unless they keep their full names
  files: &pinned {compose.yaml: "{name: store, volumes: {data: {name: shop_data}}, services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['data:/d']}}}"}
  old: *shop
  says: ["0 denied, 0 warned"]
- name: which may be what a project without a name had
  files: *pinned
  old: *sound
  says: ["that may be the full name of the same volume"]
- name: an external volume has no prefix
  files: {compose.yaml: "{volumes: {data: {external: true}}, services: {etcd: {image: 'quay.io/coreos/etcd:v3.5.21', command: etcd --data-dir=/d, volumes: ['data:/d']}}}"}
  old: *sound
  exit: 1
- name: a backslash in a command that no shell reads
  files: {compose.yaml: "services:\n  etcd:\n    image: quay.io/coreos/etcd:v3.5.21\n    command: >\n      etcd --name=a \\\n      --data-dir=/d\n"}
  exit: 1
  says: ["remove the backslash before it"]
- name: a downgrade
  files: {compose.yaml: "services: {etcd: {image: 'quay.io/coreos/etcd:v3.4.37', command: etcd --data-dir=/d, volumes: ['data:/d']}}"}
  old: *sound
  exit: 1
  says: ["[version-downgrade]"]
- name: three services, of which one has another token
  files:
    compose.yaml: |
      x-etcd: &etcd
        image: quay.io/coreos/etcd:v3.5.21
        environment: &shared
          ETCD_LISTEN_PEER_URLS: http://0.0.0.0:2380
          ETCD_INITIAL_CLUSTER: a=http://a:2380,b=http://b:2380,c=http://c:2380
      services:
        a: {<<: *etcd, command: "etcd --name a --initial-advertise-peer-urls http://a:2380 --initial-cluster-token one"}
        b: {<<: *etcd, command: "etcd --name b --initial-advertise-peer-urls http://b:2380 --initial-cluster-token two"}
        c: {<<: *etcd, command: "etcd --name c --initial-advertise-peer-urls http://c:2380 --initial-cluster-token one"}
  exit: 1
  says: ["compose.yaml:8: deny: ", "initial-cluster-token differs from that of the service a", "[members-disagree]"]
  never: ["compose.yaml:7: deny", "compose.yaml:9: deny"]

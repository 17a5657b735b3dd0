# A repository's other files break no run. CommandCasesTest describes the keys.
- name: JSON with comments
  pod: []
  files: {tsconfig.json: "{\n  // strict mode\n  \"strict\": true,\n  \"include\": [\"etcd\"]\n}\n"}
  says: ["1 checked, 0 denied, 0 warned, 1 skipped\n"]
- name: the same file is an error if it is named
  files: {tsconfig.json: "{\n  // strict mode\n  \"strict\": true,\n  \"a\": 1\n}\n"}
  run: check {}/tsconfig.json
  exit: 2
  says: ["tsconfig.json:3: "]
- name: templates of something else
  pod: []
  files:
    a.yaml: "{% if tls %}\nport: 443\n{% endif %}\n"
    b.yaml: "name: {{ app_name }}\netcd_servers: a\n"
    tasks/etcd.yml: "- name: {{ task }}\n"
    nginx.conf.j2: "listen {{ port }};"
  says: ["1 checked, 0 denied, 0 warned, 3 skipped\n"]
- name: templates of etcd's settings
  pod: []
  files:
    a.yaml: "{% if tls %}\nlisten-client-urls: https://a:2379\n{% endif %}\n"
    etcd.env.j2: "ETCD_NAME={{ name }}\n{% if a %}\nETCD_MAX_WALS=5\n{% endif %}\n"
    pod.yaml.j2: "kind: Pod\nimage: {{ etcd_image }}\n"
  exit: 2
  says: ["a.yaml: this etcd is unread: it is a template", "1 checked, 0 denied, 0 warned, 0 skipped, 3 unread\n"]
- name: a template that is valid YAML is not denied for its placeholders
  pod: ["--data-dir=/d", '--data-dir=/d, "--max-wals={{ wals }}"']
  exit: 2
  says: ["it is a template", "0 denied"]
- name: another program's template in an annotation hides nothing
  pod: ["{name: etcd}", '{name: etcd, annotations: {vault.hashicorp.com/agent-inject-template-a: "{{ .Data }}"}}']
  says: ["1 checked"]
- name: encrypted files
  pod: []
  files:
    etcd-secret.yaml: "$ANSIBLE_VAULT;1.1;AES256\n6162: {\n"
    token.yaml: "\0GITCRYPT\0abc"
    secret.sops.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: etcd}, data: {a: 'ENC[AES256_GCM,data:AAAA,type:str]'}, sops: {mac: a}}"
  says: ["1 checked, 0 denied, 0 warned, 3 skipped\n"]
- name: encrypted files that look like an etcd
  files:
    a/etcd.yaml: "\0GITCRYPT\0abc"
    b/etcd.yaml: "$ANSIBLE_VAULT;1.1;AES256\n61626364\n"
    c/etcd.yaml: "{apiVersion: 'ENC[AES256_GCM,data:AAAA,type:str]', kind: 'ENC[AES256_GCM,data:AAAA,type:str]', spec: {}, sops: {mac: a}}"
  exit: 2
  says: ["the file is encrypted", "SOPS has encrypted", "0 skipped, 3 unread\n"]
- name: a broken manifest of etcd is still an error, which no flag allows
  pod: []
  files: {store.yaml: "kind: StatefulSet\nimage: quay.io/coreos/etcd:v3.6.5\n  bad: [\n"}
  run: check --allow-unread {}
  exit: 2
  says: ["store.yaml:3: ", "1 error\n"]
- name: so is a broken file that is named after etcd
  files: {etcd.yaml: "a: [\n"}
  exit: 2
  says: ["1 error\n"]
- name: an encrypted variable is unknown
  pod: ["env: []", "env: [{name: ETCD_SNAPSHOT_COUNT, value: 'ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]'}]", "kind: Pod", "kind: Pod\nsops: {version: 3.9.0}"]
  says: ["note: default/etcd: the values that SOPS has encrypted are not judged", "1 checked, 0 denied"]
- name: without SOPS's metadata, nothing would decrypt it
  pod: ["env: []", "env: [{name: ETCD_SNAPSHOT_COUNT, value: 'ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]'}]"]
  exit: 1
- name: an encrypted value in a file of variables
  files: {etcd.env: "ETCD_NAME=a\nETCD_SNAPSHOT_COUNT=ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]\nsops_mac=a\n"}
  says: ["SOPS has encrypted", "1 checked, 0 denied"]
- name: an encrypted number of replicas
  statefulset: ["replicas: 3", "replicas: ENC[AES256_GCM,data:AAAA,type:int]", "kind: StatefulSet", "kind: StatefulSet\nsops: {mac: a}"]
  exit: 2
  says: ["0 denied", "1 unread"]

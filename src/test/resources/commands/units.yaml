# Units of systemd. CommandCasesTest describes the keys.
- name: a continued command with a comment in it
  files: &badQuota
    etcd.service: |
      [Service]
      ExecStart=/usr/local/bin/etcd \
      # the limit
        --quota-backend-bytes=8Gi \
        --name %H
  exit: 1
  says: ["etcd.service:4: deny: ", "write 8589934592 [flag-value]"]
- name: is fixed where it stands
  files: *badQuota
  run: check --fix {}
  leaves: {etcd.service: ["  --quota-backend-bytes=8589934592 \\\n"]}
- name: a line that has lost its backslash
  files: {etcd.service: "[Service]\nExecStart=/usr/bin/etcd --name=a\n  --data-dir=/d\n"}
  says: ["etcd.service:3: ", "systemd drops this line"]
- name: a variable without braces is split into flags
  files: {etcd.service: "[Service]\nEnvironment=\"ARGS=--name a --log-level loud\"\nExecStart=/usr/bin/etcd $ARGS\n"}
  exit: 1
  says: ['"loud"']
- name: one with braces is not
  files: {etcd.service: "[Service]\nEnvironment=\"ARGS=--name a\"\nExecStart=/usr/bin/etcd ${ARGS}\n"}
  exit: 1
  says: ["is not a flag"]
- name: an EnvironmentFile wins over Environment, and is no etcd of its own
  files:
    etcd.service: &withFile "[Service]\nEnvironmentFile=-/etc/etcd/etcd.conf\nEnvironment=ETCD_MAX_WALS=5\nExecStart=/usr/bin/etcd\n"
    etcd.conf: "ETCD_MAX_WALS=\"many\"\n"
  exit: 1
  says: ["etcd.conf:1: deny: ", "1 checked, 1 denied"]
- name: without that file nothing is known
  files: {etcd.service: *withFile}
  exit: 2
  says: ["/etc/etcd/etcd.conf", "1 unread"]
- name: not even if another member has a file of that name
  files: {a/etcd.service: *withFile, b/etcd.service: *withFile, b/etcd.conf: "ETCD_NAME=b\n"}
  exit: 2
  says: ["1 checked", "1 unread"]
- name: a variable within another stays as it is
  files: {etcd.service: *withFile, etcd.conf: "COUNT=5\nETCD_SNAPSHOT_COUNT=${COUNT}\n"}
  exit: 1
  says: ['not "${COUNT}"']
- name: unless a tool may fill it in
  files: {etcd.service: *withFile, etcd.conf: "ETCD_SNAPSHOT_COUNT=${COUNT}\n"}
  says: ["warn: ", "systemd fills in no variable within the value of another"]
- name: a comment after a value
  files: {etcd.service: *withFile, etcd.conf: "ETCD_SNAPSHOT_COUNT=5 # few\n"}
  exit: 1
  says: ["move the comment to a line of its own"]
- name: systemd drops a line with export
  files: {etcd.service: *withFile, etcd.conf: "ETCD_NAME=a\nexport ETCD_LOG_LEVEL=loud\n"}
  says: ["etcd.conf:2: ", "remove the word export"]
- name: a drop-in replaces the command
  files:
    etcd.service: &broken "[Service]\nExecStart=/usr/bin/etcd --log-level=loud\n"
    etcd.service.d/10-flags.conf: "[Service]\nExecStart=\nExecStart=/usr/bin/etcd --log-level=warn\n"
  says: ["1 checked, 0 denied"]
- name: but only after an empty one
  files: {etcd.service: *broken, etcd.service.d/10-flags.conf: "[Service]\nExecStart=/usr/bin/etcd --log-level=warn\n"}
  exit: 1
  says: ["10-flags.conf:2: deny: ", "write an empty ExecStart= above this one"]
- name: a drop-in alone
  files: {etcd.service.d/limits.conf: "[Service]\nEnvironment=ETCD_QUOTA_BACKEND_BYTES=8Gi\n"}
  exit: 1
  says: ["limits.conf:2: deny: "]
- name: a shell in the command
  files: {etcd.service: "[Service]\nExecStart=/bin/bash -c \"GOMAXPROCS=$(nproc) /usr/bin/etcd --log-level=\\\"${LEVEL}\\\"\"\nEnvironment=LEVEL=loud\n"}
  exit: 1
  says: ['"loud"']
- name: a path that no file can have
  files: {etcd.service: "[Service]\nExecStart=/usr/\\x00/etcd --max-wals=x\n"}
  exit: 1
- name: a unit of k3s
  files: {k3s.service: "[Service]\nExecStart=/usr/local/bin/k3s server \\\n  '--etcd-arg' \\\n  'quota-backend-bytes=8Gi'\n"}
  exit: 1
  says: ["k3s.service:4: deny: "]
- name: a unit that only backs etcd up
  files: {etcd-backup.service: "[Service]\nExecStart=/usr/bin/etcdctl snapshot save /b/etcd.db\n"}
  run: check --allow-empty {}
  says: ["0 checked, 0 denied, 0 warned, 1 skipped"]
- name: a moved data folder
  files: {etcd.service: "[Service]\nExecStart=/usr/bin/etcd --data-dir=/new\n"}
  old: {files: {etcd.service: "[Service]\nExecStart=/usr/bin/etcd --data-dir=/d\n"}}
  exit: 1
  says: ["[flag-data-dir]"]
- name: a downgrade in the program's path
  files: {etcd.service: "[Service]\nExecStart=/opt/etcd-v3.5.21-linux-amd64/etcd --data-dir=/d\n"}
  old: {files: {etcd.service: "[Service]\nExecStart=/opt/etcd-v3.6.5-linux-amd64/etcd --data-dir=/d\n"}}
  exit: 1
  says: ["[version-downgrade]"]
- name: three members that agree
  files: &members
    a/etcd.env: &a "ETCD_NAME=a\nETCD_INITIAL_ADVERTISE_PEER_URLS=http://10.0.0.1:2380\nETCD_LISTEN_PEER_URLS=http://10.0.0.1:2380\nETCD_INITIAL_CLUSTER=a=http://10.0.0.1:2380,b=http://10.0.0.2:2380,c=http://10.0.0.3:2380\n"
    b/etcd.env: &b "ETCD_NAME=b\nETCD_INITIAL_ADVERTISE_PEER_URLS=http://10.0.0.2:2380\nETCD_LISTEN_PEER_URLS=http://10.0.0.2:2380\nETCD_INITIAL_CLUSTER=a=http://10.0.0.1:2380,b=http://10.0.0.2:2380,c=http://10.0.0.3:2380\n"
    c/etcd.env: &c "ETCD_NAME=c\nETCD_INITIAL_ADVERTISE_PEER_URLS=http://10.0.0.3:2380\nETCD_LISTEN_PEER_URLS=http://10.0.0.3:2380\nETCD_INITIAL_CLUSTER=c=http://10.0.0.3:2380,a=http://10.0.0.1:2380,b=http://10.0.0.2:2380\n"
  says: ["3 checked, 0 denied, 0 warned"]
- name: a file that was copied and not changed
  files: {a/etcd.env: *a, b/etcd.env: *b, c/etcd.env: *b}
  exit: 1
  says: ['name has "b", and so has that of ', "[members-disagree]", "3 checked, 2 denied"]
- name: a member that is missing from its own list
  files:
    a/etcd.env: *a
    b/etcd.env: *b
    c/etcd.env: "ETCD_NAME=d\nETCD_INITIAL_ADVERTISE_PEER_URLS=http://10.0.0.3:2380\nETCD_LISTEN_PEER_URLS=http://10.0.0.3:2380\nETCD_INITIAL_CLUSTER=a=http://10.0.0.1:2380,b=http://10.0.0.2:2380,c=http://10.0.0.3:2380\n"
  exit: 1
  says: ["[flag-bootstrap]", "3 checked, 1 denied"]
- name: a member that joins later has a longer list
  files:
    <<: *members
    d/etcd.env: "ETCD_NAME=d\nETCD_INITIAL_CLUSTER_STATE=existing\nETCD_INITIAL_ADVERTISE_PEER_URLS=http://10.0.0.4:2380\nETCD_LISTEN_PEER_URLS=http://10.0.0.4:2380\nETCD_INITIAL_CLUSTER=a=http://10.0.0.1:2380,b=http://10.0.0.2:2380,c=http://10.0.0.3:2380,d=http://10.0.0.4:2380\n"
  says: ["4 checked, 0 denied, 0 warned"]
- name: two environments with the same addresses are two clusters
  files: {prod/a.env: *a, prod/b.env: *b, prod/c.env: *c, test/a.env: *a, test/b.env: *b, test/c.env: *c}
  says: ["6 checked, 0 denied, 0 warned"]

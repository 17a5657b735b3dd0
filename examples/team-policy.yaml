# yaml-language-server: $schema=../docs/policy.schema.json
forms: [kstone, workload]
rules:
  memory-unlimited: deny
  members-colocated: deny
custom:
  - id: three-members
    expression: etcd.replicas >= 3
    message: our clusters have three members or more
    fix: run at least three
  - id: recent-release
    expression: etcd.version >= "3.5.20"
    message: our clusters run 3.5.20 or later
    fix: upgrade etcd

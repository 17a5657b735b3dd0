# Check it, and list what each rule would do: java -jar target/etcd-admission.jar rules --policy examples/policy.yaml
profile: standard
defaults: {version: 3.5.33, repository: mirror.example/etcd}
rules: {fault-tolerance: deny, tls-off: ignore}
namespaces:
  - match: ["dev-*"]
    rules: {storage-missing: ignore}
allowedRepositories: ["mirror.example/*"]
waiverGroups: ["system:masters"]

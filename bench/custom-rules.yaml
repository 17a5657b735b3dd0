# Ten rules of the kinds that teams write. The benchmark's review passes them all, so each is evaluated in full.
custom:
  - {id: size, expression: etcd.size >= 3 && etcd.size % 2 == 1}
  - {id: release, expression: etcd.version >= "3.5.20"}
  - {id: memory, expression: etcd.memoryLimit <= 16 * 1024 * 1024 * 1024}
  - {id: volume, expression: etcd.volumeSize >= 10 * 1024 * 1024 * 1024}
  - {id: registry, expression: 'etcd.repository.matches("^(quay[.]io|mirror[.]example)/")'}
  - {id: compaction, expression: '"auto-compaction-retention" in etcd.flags'}
  - {id: quota, expression: 'int(etcd.flags[?"quota-backend-bytes"].orValue("0")) <= etcd.volumeSize / 2'}
  - {id: label, expression: 'has(object.spec.template.labels.app)'}
  - {id: variables, expression: 'object.spec.template.env.all(v, !v.name.startsWith("ETCD_UNSAFE"))'}
  - {id: no-shrink, expression: oldObject == null || object.spec.size >= oldObject.spec.size}
namespaces:
  - match: [unruled]
    rules:
      {size: ignore, release: ignore, memory: ignore, volume: ignore, registry: ignore,
       compaction: ignore, quota: ignore, label: ignore, variables: ignore, no-shrink: ignore}

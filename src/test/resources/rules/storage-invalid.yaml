- name: no class, and a source that Kubernetes drops
  object: {spec: {template: {persistentVolumeClaimSpec: {storageClassName: '', dataSource: {kind: Other}}}}}
- name: an empty claim
  object: {spec: {template: {persistentVolumeClaimSpec: {accessModes: null, resources: null}}}}
  deny:
    - 'spec.template.persistentVolumeClaimSpec.accessModes: is required; write [ReadWriteOnce]'
    - 'spec.template.persistentVolumeClaimSpec.resources.requests[storage]: is required; request a size, such as 20Gi'
- name: a bare suffix, which is zero
  object: {spec: {template: {persistentVolumeClaimSpec: {resources: {requests: {storage: Gi}}}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.resources.requests[storage]: "Gi" is not above zero; request a size, such as 20Gi']
- name: a misspelt mode
  object: {spec: {template: {persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce, readWriteOne]}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.accessModes[1]: "readWriteOne" is not supported; write ReadWriteOnce']
- name: one pod and more
  object: {spec: {template: {persistentVolumeClaimSpec: {accessModes: [ReadWriteOncePod, ReadWriteOnce]}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.accessModes: ReadWriteOncePod cannot be combined with another mode; keep one mode']
- name: read-only
  object: {spec: {template: {persistentVolumeClaimSpec: {accessModes: [ReadOnlyMany]}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.accessModes: etcd cannot write to a read-only volume; use ReadWriteOnce']
- name: a block device
  object: {spec: {template: {persistentVolumeClaimSpec: {volumeMode: Block}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.volumeMode: a Block volume cannot be mounted as a folder; use Filesystem']
- name: a class in upper case
  object: {spec: {template: {persistentVolumeClaimSpec: {storageClassName: SSD}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.storageClassName: "SSD" is not a DNS subdomain; write "ssd"']
- name: one pod alone
  object: {spec: {template: {persistentVolumeClaimSpec: {accessModes: [ReadWriteOncePod]}}}}
- name: a selector with a wrong value
  object: {spec: {template: {persistentVolumeClaimSpec: {selector: {matchLabels: {disk: a b}}}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.selector.matchLabels[disk]: "a b" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit']
- name: a snapshot without a name
  object: {spec: {template: {persistentVolumeClaimSpec: {dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot}}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.dataSource.name: is required; name the source']
- name: a snapshot with a name
  object: {spec: {template: {persistentVolumeClaimSpec: {dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}}}}}
- name: a stored claim
  missing: []
  object: {spec: {template: {persistentVolumeClaimSpec: {volumeMode: Block}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.volumeMode: a Block volume cannot be mounted as a folder; the claim cannot be changed, so restore a snapshot into a new cluster, and in its spec use Filesystem']

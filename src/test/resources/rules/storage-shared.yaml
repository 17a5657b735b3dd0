- name: one member
  object: {spec: {size: 1, template: {persistentVolumeClaimSpec: {volumeName: pv}}}}
- name: three
  object: {spec: {template: {persistentVolumeClaimSpec: {volumeName: pv}}}}
  deny: ['spec.template.persistentVolumeClaimSpec.volumeName: all 3 members would claim the one volume "pv"; choose the volumes by storageClassName or selector instead']
- name: growing
  stored: {spec: {size: 1, template: {persistentVolumeClaimSpec: {volumeName: pv}}}}
  object: {spec: {size: 3}}
  deny: ['spec.template.persistentVolumeClaimSpec.volumeName: all 3 members would claim the one volume "pv"; the claim cannot be changed, so restore a snapshot into a new cluster, and in its spec choose the volumes by storageClassName or selector instead']

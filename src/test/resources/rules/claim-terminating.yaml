- name: one member's claim has been deleted
  object: {}
  health: {1: {deletedClaim: true}}
  warn:
    - 'the claim data-orders-etcd-1 has been deleted, so orders-etcd-1 loses its data when its pod is next replaced; take a snapshot now, and set persistentVolumeReclaimPolicy to Retain on the claim''s volume to keep the data'

- name: a certificate expired yesterday
  object: {}
  health: {0: {daysLeft: -1}}
  deny:
    - 'the certificate on port 2379 of orders-etcd-0 expired at 2029-12-31T00:00:00Z; replace its files with a renewed one, which etcd reads without a restart'

- name: one member has founded a cluster of its own
  object: {}
  health: {0: {cluster: 5e1f0a77b3c94d02}}
  deny:
    - 'the members are not one cluster, so clients see different data: orders-etcd-0 is in the cluster 5e1f0a77b3c94d02 with 3 listed, orders-etcd-1 is in the cluster cdf818194e3a8c32 with 3 listed and orders-etcd-2 is in the cluster cdf818194e3a8c32 with 3 listed; stop the clients, take a snapshot of each part, and keep the part with the right data; add each other member to it with etcdctl member add and an empty data folder, after etcdctl member remove if it is still listed there'

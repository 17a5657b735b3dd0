tag: 3.5.21
dataDir: /var/lib/etcd/registry

replicas: 3
dataDir: /var/lib/etcd/data
quota: "2147483648"
extraArgs: []

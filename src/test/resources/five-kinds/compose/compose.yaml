services:
  etcd:
    image: quay.io/coreos/etcd:v3.5.21
    command: etcd --data-dir=/data
    env_file: etcd.env
    volumes: ["data:/data"]
volumes:
  data:

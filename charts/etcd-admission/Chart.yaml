apiVersion: v2
name: etcd-admission
description: An admission webhook that refuses settings and changes that would break an etcd cluster
type: application
# ./release copies these two from pom.xml.
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
keywords: [etcd, admission, webhook, kstone]

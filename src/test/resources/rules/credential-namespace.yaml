- name: its own
  object: {spec: {secure: {auth: {credentialSecret: {name: root, namespace: prod}}}}}
- name: left to the default
  object: {spec: {secure: {auth: {credentialSecret: {name: root}}}}}
- name: another
  object: {spec: {secure: {auth: {credentialSecret: {name: root, namespace: kube-system}}}}}
  deny: ['spec.secure.auth.credentialSecret.namespace: the operator would send credentials from "kube-system" to a cluster outside that namespace; put the Secret beside the cluster, and remove this field']
- name: a stored one stays
  stored: {spec: {secure: {auth: {credentialSecret: {name: root, namespace: kube-system}}}}}
  object: {}
  warn: ['spec.secure.auth.credentialSecret.namespace: the operator would send credentials from "kube-system" to a cluster outside that namespace (already stored, so not blocking); put the Secret beside the cluster, and remove this field']
- name: another Secret there
  stored: {spec: {secure: {auth: {credentialSecret: {name: root, namespace: kube-system}}}}}
  object: {spec: {secure: {auth: {credentialSecret: {name: admin}}}}}
  deny: ['spec.secure.auth.credentialSecret.namespace: the operator would send credentials from "kube-system" to a cluster outside that namespace; put the Secret beside the cluster, and remove this field']

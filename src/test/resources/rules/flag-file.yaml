- name: the pod's own files
  object: {spec: {template: {extraArgs: [client-cert-file=/etc/etcd/pki/client/client.pem, client-key-file=/etc/etcd/pki/client/client-key.pem, 'log-outputs=/dev/stdout,/var/lib/etcd/etcd.log']}}}
- name: any file of a supplied Secret
  object: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: s, peerSecret: p, clientSecret: c}}}, template: {extraArgs: [client-crl-file=/etc/etcd/pki/server/crl.pem]}}}
- name: a file that a generated Secret lacks
  object: {spec: {template: {extraArgs: [client-crl-file=/etc/etcd/pki/server/crl.pem]}}}
  warn: ['spec.template.extraArgs[0]: client-crl-file needs the file "/etc/etcd/pki/server/crl.pem", which the operator does not put into the pod; add the file to one of the cluster''s TLS Secrets, and name it under /etc/etcd/pki']
- name: a key for tokens
  object: {spec: {template: {extraArgs: ['auth-token=jwt,priv-key=/keys/jwt.pem,sign-method=RS256']}}}
  warn: ['spec.template.extraArgs[0]: auth-token needs the file that it names, which the operator does not put into the pod; add the file to one of the cluster''s TLS Secrets, and name it under /etc/etcd/pki']
- name: a path that leaves the volume
  object: {spec: {template: {env: [{name: ETCD_PEER_CRL_FILE, value: "/var/lib/etcd/../crl.pem"}]}}}
  warn: ['spec.template.env[0]: ETCD_PEER_CRL_FILE needs the file "/var/lib/crl.pem", which the operator does not put into the pod; add the file to one of the cluster''s TLS Secrets, and name it under /etc/etcd/pki']
- name: a word that becomes a log file
  object: {spec: {template: {extraArgs: [log-outputs=syslog]}}}
  warn: ['spec.template.extraArgs[0]: log-outputs writes to the file "syslog" outside the data volume, which kubectl logs does not show and etcd may be unable to create; write stderr in its place']
- name: the journal
  object: {spec: {template: {extraArgs: [log-outputs=systemd/journal]}}}
  warn: ['spec.template.extraArgs[0]: log-outputs needs systemd''s journal, which a pod does not have; write stderr in its place']
- name: a file on a new volume
  object: {spec: {template: {extraArgs: [client-crl-file=/var/lib/etcd/crl.pem]}}}
  warn: ['spec.template.extraArgs[0]: client-crl-file needs the file "/var/lib/etcd/crl.pem", which the operator does not put into the pod; add the file to one of the cluster''s TLS Secrets, and name it under /etc/etcd/pki']
- name: a file on a volume that is in use
  stored: {}
  running: 3.5.33
  object: {spec: {template: {extraArgs: [client-crl-file=/var/lib/etcd/crl.pem]}}}

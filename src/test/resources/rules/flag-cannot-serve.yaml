- name: the least that takes a write
  object: {spec: {template: {extraArgs: [quota-backend-bytes=20738, max-request-bytes=18]}}}
- name: one byte less
  object: {spec: {template: {extraArgs: [quota-backend-bytes=20737, max-request-bytes=17]}}}
  deny:
    - 'spec.template.extraArgs[0]: quota-backend-bytes is 20737 bytes, which an empty database fills, so every write would fail; write the size in bytes, such as 2147483648 for 2 GiB'
    - 'spec.template.extraArgs[1]: max-request-bytes is 17 bytes, less than the smallest write; remove it for the default of 1.5 MiB'
- name: a limit that overflows
  object: {spec: {template: {extraArgs: [max-request-bytes=9223372036854775807]}}}
  deny: ['spec.template.extraArgs[0]: max-request-bytes overflows to a negative limit, so every request would fail; remove it for the default of 1.5 MiB']
- name: too little for a member of 3.6 to announce itself
  object: {spec: {version: 3.6.14, template: {extraArgs: [max-request-bytes=64]}}}
  deny: ['spec.template.extraArgs[0]: max-request-bytes is 64 bytes, too few for a member to announce itself, so it would never serve; remove it for the default of 1.5 MiB']
- name: names that the generated certificates have
  object: {spec: {template: {extraArgs: ['peer-cert-allowed-cn=etcd,root']}}}
- name: a host under their wildcard
  object: {spec: {template: {extraArgs: [peer-cert-allowed-hostname=Orders-etcd-0.orders-etcd-headless.prod.svc.cluster.local]}}}
- name: another common name
  object: {spec: {template: {extraArgs: [peer-cert-allowed-cn=etcd]}}}
  deny: ['spec.template.extraArgs[0]: peer-cert-allowed-cn does not allow root, the common name of the generated peer certificate, so the members would refuse each other and every write would fail; write root, or remove it']
- name: a list, before etcd took one
  object: {spec: {version: 3.5.14, template: {extraArgs: ['peer-cert-allowed-cn=etcd,root']}}}
  deny: ['spec.template.extraArgs[0]: peer-cert-allowed-cn does not allow root, the common name of the generated peer certificate, so the members would refuse each other and every write would fail; write root, or remove it']
- name: another host, as a variable
  object: {spec: {template: {env: [{name: ETCD_PEER_CERT_ALLOWED_HOSTNAME, value: "orders-etcd"}]}}}
  deny: ['spec.template.env[0]: ETCD_PEER_CERT_ALLOWED_HOSTNAME names no host of the generated peer certificate, so the members would refuse each other and every write would fail; remove it']
- name: a member without peers
  object: {spec: {size: 1, template: {extraArgs: [peer-cert-allowed-cn=etcd]}}}
- name: that member gets peers
  stored: {spec: {size: 1, template: {extraArgs: [peer-cert-allowed-cn=etcd]}}}
  running: 3.5.33
  object: {spec: {size: 3}}
  deny: ['spec.template.extraArgs[0]: peer-cert-allowed-cn does not allow root, the common name of the generated peer certificate, so the members would refuse each other and every write would fail; write root, or remove it']
- name: supplied certificates, which may have any name
  object: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: s, peerSecret: p, clientSecret: c}}}, template: {extraArgs: [peer-cert-allowed-cn=etcd, client-cert-allowed-hostname=app.example]}}}
- name: a host for clients, which the operator's certificate lacks
  object: {spec: {template: {extraArgs: [client-cert-allowed-hostname=app.example]}}}
  deny: ['spec.template.extraArgs[0]: client-cert-allowed-hostname shuts out the operator, whose generated client certificate names no host, so it could neither grow nor manage the cluster; remove it']
- name: its common name, which an old Go takes for a host
  object: {spec: {version: 3.4.13, template: {extraArgs: [client-cert-allowed-hostname=root]}}}
- name: suites for ECDSA keys alone
  object: {spec: {version: 3.5.7, template: {extraArgs: [cipher-suites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256]}}}
  deny: ['spec.template.extraArgs[0]: cipher-suites has only suites for ECDSA keys, but the generated certificates have RSA keys; add TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 at the front']
- name: the same where TLS 1.3 ignores them
  object: {spec: {template: {extraArgs: [cipher-suites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256]}}}

- name: Secrets that exist
  missing: [other]
  object: &named
    spec:
      secure:
        tls: {externalCerts: {serverSecret: server, peerSecret: peer, clientSecret: ""}, autoTLSCert: {externalCASecret: ca}}
        auth: {credentialSecret: {name: root, namespace: vault}}
- name: a write, for which nothing is looked up
  object: *named
- name: a certificate, the CA and credentials elsewhere
  missing: [peer, ca, root]
  object: *named
  deny:
    - 'spec.secure.tls.externalCerts.peerSecret: Secret "peer" in namespace "prod" does not exist; create it, or name one that exists'
    - 'spec.secure.tls.autoTLSCert.externalCASecret: Secret "ca" in namespace "prod" does not exist; create it, or name one that exists'
    - 'spec.secure.auth.credentialSecret.name: Secret "root" in namespace "vault" does not exist; create it, or name one that exists'
- name: a CA that does not exist
  example: 'The Secret ca does not exist'
  missing: [ca]
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}
  deny:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: Secret "ca" in namespace "prod" does not exist; create it, or name one that exists'
- name: a CA that exists
  example: 'The Secret ca exists'
  missing: []
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}

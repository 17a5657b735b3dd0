- name: the client's Secret
  stored: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: server, peerSecret: peer, clientSecret: client}}}}}
  object: {spec: {secure: {tls: {externalCerts: {clientSecret: next}}}}}
  warn: ['spec.secure.tls.externalCerts.clientSecret: the pods keep mounting the Secret "client", and cannot start once it is deleted; keep that Secret for as long as the cluster exists']
- name: SANs in another order
  stored: {spec: {secure: {tls: {autoTLSCert: {extraServerCertSANs: [a.example, b.example]}}}}}
  object: {spec: {secure: {tls: {autoTLSCert: {extraServerCertSANs: [b.example, a.example]}}}}}
- name: the server's Secret
  stored: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: server, peerSecret: peer, clientSecret: client}}}}}
  object: {spec: {secure: {tls: {externalCerts: {serverSecret: next}}}}}
  warn: ['spec.secure.tls.externalCerts.serverSecret: the pods keep the server Secret that they were created with; put the new certificate into that Secret instead']
- name: another source
  stored: {}
  object: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: server, peerSecret: peer, clientSecret: client}}}}}
  warn:
    - 'spec.secure.tls.externalCerts.clientSecret: the pods keep mounting the generated client Secret, and cannot start once it is deleted; keep that Secret for as long as the cluster exists'
    - 'spec.secure.tls.externalCerts.serverSecret: the pods keep the server Secret that they were created with; put the new certificate into that Secret instead'
    - 'spec.secure.tls.externalCerts.peerSecret: the pods keep the peer Secret that they were created with; put the new certificate into that Secret instead'
- name: the CA and the SANs
  stored: {}
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca, extraServerCertSANs: [a.example]}}}}}
  warn:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: the operator does not reissue a certificate that exists; replace the contents of the generated Secrets yourself'
    - 'spec.secure.tls.autoTLSCert.extraServerCertSANs: the operator does not reissue a certificate that exists; replace the contents of the generated Secrets yourself'
- name: a supplied Secret gets another name
  stored: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: false}, externalCerts: {peerSecret: old}}}}}
  object: {spec: {secure: {tls: {externalCerts: {peerSecret: new}}}}}
  warn: ['spec.secure.tls.externalCerts.peerSecret: the pods keep the peer Secret that they were created with; put the new certificate into that Secret instead']
- name: switching TLS off is for another rule
  stored: {}
  object: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: false}}}}}
- name: so is switching it on
  stored: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: false}}}}}
  object: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: true}}}}}
- name: generation is switched off beside a supplied Secret
  stored: {spec: {secure: {tls: {externalCerts: {peerSecret: peer}}}}}
  object: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: false}}}}}
  warn: ['spec.secure.tls.autoTLSCert.autoGeneratePeerCert: the pods keep the peer Secret that they were created with; put the new certificate into that Secret instead']
- name: an unchanged Secret, both generated and supplied
  stored: {spec: {secure: {tls: {externalCerts: {peerSecret: peer}}}}}
  object: {}
- name: another CA
  example: true
  stored: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: new-ca}}}}}
  warn:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: the operator does not reissue a certificate that exists; replace the contents of the generated Secrets yourself'
- name: the same CA
  example: true
  stored: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}
  object: {spec: {size: 5, secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}

- name: empty secret names
  object: {spec: {secure: {tls: {externalCerts: {serverSecret: "", peerSecret: "", clientSecret: ""}}}}}
- name: one source for each role
  object: {spec: {secure: {tls: {externalCerts: {peerSecret: peers}, autoTLSCert: {autoGeneratePeerCert: false}}}}}
- name: all three roles
  object: {spec: {secure: {tls: {externalCerts: {serverSecret: s, peerSecret: p, clientSecret: c}}}}}
  deny:
    - 'spec.secure.tls.autoTLSCert.autoGenerateServerCert: the server certificate is both generated and supplied in Secret "s"; set this to false, or clear externalCerts.serverSecret'
    - 'spec.secure.tls.autoTLSCert.autoGeneratePeerCert: the peer certificate is both generated and supplied in Secret "p"; set this to false, or clear externalCerts.peerSecret'
    - 'spec.secure.tls.autoTLSCert.autoGenerateClientCert: the client certificate is both generated and supplied in Secret "c"; set this to false, or clear externalCerts.clientSecret'
- name: a stored conflict excuses no other role
  stored: {spec: {secure: {tls: {externalCerts: {serverSecret: s}}}}}
  object: {spec: {secure: {tls: {externalCerts: {peerSecret: s}}}}}
  deny: ['spec.secure.tls.autoTLSCert.autoGeneratePeerCert: the peer certificate is both generated and supplied in Secret "s"; set this to false, or clear externalCerts.peerSecret']
  warn: ['spec.secure.tls.autoTLSCert.autoGenerateServerCert: the server certificate is both generated and supplied in Secret "s" (already stored, so not blocking); set this to false, or clear externalCerts.serverSecret']
- name: a stored conflict with another secret
  stored: {spec: {secure: {tls: {externalCerts: {clientSecret: c}}}}}
  object: {spec: {secure: {tls: {externalCerts: {clientSecret: d}}}}}
  deny: ['spec.secure.tls.autoTLSCert.autoGenerateClientCert: the client certificate is both generated and supplied in Secret "d"; set this to false, or clear externalCerts.clientSecret']
- name: the server certificate twice
  example: true
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: true}, externalCerts: {serverSecret: server}}}}}
  deny:
    - 'spec.secure.tls.autoTLSCert.autoGenerateServerCert: the server certificate is both generated and supplied in Secret "server"; set this to false, or clear externalCerts.serverSecret'
- name: a supplied server certificate
  example: true
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: false}, externalCerts: {serverSecret: server}}}}}

- name: another source
  stored: {}
  object: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: server, peerSecret: peer, clientSecret: client}}}}}
- name: 'off'
  stored: {}
  object: {spec: {secure: null}}
  deny:
    - 'spec.secure.tls.autoTLSCert.autoGenerateServerCert: switching server TLS off cuts off every client that uses https, and calls fail while the pods roll; keep the stored value, or create a new cluster and move the data there'
    - 'spec.secure.tls.autoTLSCert.autoGeneratePeerCert: peer TLS cannot be switched off after creation, as the members would go on calling each other with https; keep the stored value, or create a new cluster and move the data there'
- name: peer TLS on
  stored: {spec: {secure: null}}
  object: {spec: {secure: {tls: {externalCerts: {peerSecret: peer}}}}}
  deny: ['spec.secure.tls.externalCerts.peerSecret: peer TLS cannot be switched on after creation, as the pods would not mount the certificate; keep the stored value, or create a new cluster and move the data there']
- name: an undecodable flag is repaired
  stored: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: 'true'}}}}}
  object: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: true}}}}}
- name: TLS stays on
  example: true
  stored: {}
  object: {spec: {size: 5, secure: {tls: {autoTLSCert: {autoGenerateServerCert: true}}}}}

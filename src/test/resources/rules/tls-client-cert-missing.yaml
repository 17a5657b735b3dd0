- name: all supplied
  object: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: server, peerSecret: peer, clientSecret: client}}}}}
- name: peer TLS alone
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: false, autoGenerateClientCert: false}}}}}
- name: generated
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateClientCert: null}}}}}
  deny: ['spec.secure.tls.autoTLSCert.autoGenerateClientCert: server TLS without a client certificate crashes the operator, for every cluster; set this to true']
- name: supplied
  object: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: server, clientSecret: ''}}}}}
  deny: ['spec.secure.tls.externalCerts.clientSecret: server TLS without a client certificate crashes the operator, for every cluster; name a Secret with ca.pem, client.pem and client-key.pem']
- name: removed later
  stored: {}
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateClientCert: false}}}}}
  deny: ['spec.secure.tls.autoTLSCert.autoGenerateClientCert: server TLS without a client certificate crashes the operator, for every cluster; set this to true']
- name: only the server certificate is generated
  example: true
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: true, autoGenerateClientCert: false}}}}}
  deny:
    - 'spec.secure.tls.autoTLSCert.autoGenerateClientCert: server TLS without a client certificate crashes the operator, for every cluster; set this to true'
- name: both are generated
  example: true
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: true, autoGenerateClientCert: true}}}}}

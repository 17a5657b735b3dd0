- name: all supplied
  object: {spec: {secure: {tls: {autoTLSCert: null, externalCerts: {serverSecret: server, peerSecret: peer, clientSecret: client}}}}}
- name: only the peers differ
  object: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: false}, externalCerts: {peerSecret: peer}}}}}
- name: a supplied client
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateClientCert: false}, externalCerts: {clientSecret: client}}}}}
  warn: ['spec.secure.tls.externalCerts.clientSecret: the client certificate is supplied and the server''s is not, so their CAs probably differ; generate both or supply both, unless one CA signs them']
- name: a supplied server
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: false}, externalCerts: {serverSecret: server}}}}}
  warn: ['spec.secure.tls.autoTLSCert.autoGenerateClientCert: the client certificate is generated and the server''s is not, so their CAs probably differ; generate both or supply both, unless one CA signs them']
- name: a generated server and a supplied client
  example: true
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: true, autoGenerateClientCert: false}, externalCerts: {clientSecret: client}}}}}
  warn:
    - 'spec.secure.tls.externalCerts.clientSecret: the client certificate is supplied and the server''s is not, so their CAs probably differ; generate both or supply both, unless one CA signs them'
- name: both are generated
  example: true
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: true, autoGenerateClientCert: true}}}}}

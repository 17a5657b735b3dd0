- name: a sound CA
  missing: []
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}
- name: a CA that signs nothing
  missing: [CA_KEY]
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca, autoGenerateServerCert: false, autoGeneratePeerCert: false, autoGenerateClientCert: false}}}}}
- name: neither part
  missing: [CA_CERTIFICATE, CA_KEY]
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}
  deny:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: Secret "ca" in namespace "prod" has no PEM certificate in ca.pem, so the operator cannot sign with it, and may crash for every cluster when it tries; store the CA''s certificate there as PEM'
    - 'spec.secure.tls.autoTLSCert.externalCASecret: Secret "ca" in namespace "prod" has no PKCS #1 RSA key in ca-key.pem, so the operator cannot issue certificates, and never creates the pods that need one; convert the CA''s key with openssl rsa -traditional, or use a CA that has an RSA key'
- name: a key in PKCS 8
  example: 'The Secret has a PKCS #8 key in ca-key.pem'
  missing: [CA_KEY]
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}
  deny:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: Secret "ca" in namespace "prod" has no PKCS #1 RSA key in ca-key.pem, so the operator cannot issue certificates, and never creates the pods that need one; convert the CA''s key with openssl rsa -traditional, or use a CA that has an RSA key'
- name: a key in PKCS 1
  example: 'The Secret has a certificate in ca.pem and a PKCS #1 key in ca-key.pem'
  missing: []
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: ca}}}}}

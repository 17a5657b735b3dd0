- name: names
  object: {spec: {secure: {tls: {autoTLSCert: {extraServerCertSANs: [etcd.example, '*.Etcd.example', localhost]}}}}}
- name: addresses and a URL
  object: {spec: {secure: {tls: {autoTLSCert: {extraServerCertSANs: [10.0.0.1, 'fd00::1', 'https://etcd.example']}}}}}
  warn:
    - 'spec.secure.tls.autoTLSCert.extraServerCertSANs[0]: "10.0.0.1" would be written as a DNS name, which no IP address matches; have clients use a name, and list that'
    - 'spec.secure.tls.autoTLSCert.extraServerCertSANs[1]: "fd00::1" would be written as a DNS name, which no IP address matches; have clients use a name, and list that'
    - 'spec.secure.tls.autoTLSCert.extraServerCertSANs[2]: "https://etcd.example" is not a DNS name; write one host name, with no scheme or port'
- name: no generated certificate
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: false, extraServerCertSANs: [etcd.example]}}}}}
  warn: ['spec.secure.tls.autoTLSCert.extraServerCertSANs: these go only into a generated server certificate; remove them, or generate that certificate']

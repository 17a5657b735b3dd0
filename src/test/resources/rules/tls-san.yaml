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
  warn: ['spec.secure.tls.autoTLSCert.extraServerCertSANs: these names are only used in a generated server certificate; remove them']
- name: a domain that ends in a dot
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster.local."}}}
  warn: ['metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: the generated certificates would name hosts that end in a dot, which TLS clients may not match; remove the final dot']
- name: the same without TLS
  object: {metadata: {annotations: {etcdcluster.etcd.tkestack.io/cluster-domain: "cluster.local."}}, spec: {secure: null}}

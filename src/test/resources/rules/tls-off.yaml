- name: an update
  stored: {spec: {secure: null}}
  object: {spec: {size: 5}}
- name: 'none'
  object: {spec: {secure: null}}
  warn: ['spec.secure.tls: client and peer traffic is not encrypted; generate or supply all three certificates now, as TLS cannot be switched on later']
- name: no peer TLS
  object: {spec: {secure: {tls: {autoTLSCert: {autoGeneratePeerCert: false}}}}}
  warn: ['spec.secure.tls: peer traffic is not encrypted; generate or supply all three certificates now, as TLS cannot be switched on later']
- name: a stored cluster
  missing: []
  object: {spec: {secure: null}}
  warn: ['spec.secure.tls: client and peer traffic is not encrypted; TLS cannot be switched on later, so restore a snapshot into a new cluster, and in its spec generate or supply all three certificates']
- name: all three certificates
  example: true
  object: {spec: {secure: {tls: {autoTLSCert: {autoGenerateServerCert: true, autoGeneratePeerCert: true, autoGenerateClientCert: true}}}}}

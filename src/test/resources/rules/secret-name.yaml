- name: unset names
  object: {spec: {secure: {tls: {externalCerts: {serverSecret: '', peerSecret: '', clientSecret: ''}}}}}
- name: a namespace in the name
  object: {spec: {secure: {tls: {autoTLSCert: {externalCASecret: prod/ca}}}}}
  deny: ['spec.secure.tls.autoTLSCert.externalCASecret: "prod/ca" is not a DNS subdomain; use up to 253 of a-z, 0-9, ''-'' and ''.'', with a letter or digit at each end and dot']
- name: upper case
  object: {spec: {secure: {auth: {credentialSecret: {name: Root_User}}}}}
  deny: ['spec.secure.auth.credentialSecret.name: "Root_User" is not a DNS subdomain; write "root-user"']
- name: a credential with no name
  object: {spec: {secure: {auth: {credentialSecret: {namespace: prod}}}}}
  deny: ['spec.secure.auth.credentialSecret.name: is required; name the Secret, or remove credentialSecret']
- name: capitals and an underscore
  example: true
  object: {spec: {secure: {auth: {credentialSecret: {name: Root_User}}}}}
  deny:
    - 'spec.secure.auth.credentialSecret.name: "Root_User" is not a DNS subdomain; write "root-user"'
- name: lower case and a dash
  example: true
  object: {spec: {secure: {auth: {credentialSecret: {name: root-user}}}}}

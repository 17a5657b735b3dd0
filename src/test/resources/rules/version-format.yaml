- {name: a release, object: {spec: {version: 3.6.14}}}
- {name: a pre-release with build metadata, object: {spec: {version: 3.6.0-rc.1+001}}}
- name: no patch number
  object: {spec: {version: "3.5"}}
  deny: ['spec.version: "3.5" is not a semantic version; write major.minor.patch with no leading zeros, such as 3.5.35']
- name: a prefix that no mutating hook removed
  object: {spec: {version: v3.5.9}}
  deny: ['spec.version: "v3.5.9" is not a semantic version; write 3.5.9']
- name: an invisible character from a web page
  object: {spec: {version: "3.5.9\u200b"}}
  deny: ['spec.version: "3.5.9\u200b" is not a semantic version; write 3.5.9']
- name: template syntax stays text
  object: {spec: {version: "${6*7} {min} %s\nx"}}
  deny: ['spec.version: "${6*7} {min} %s\nx" is not a semantic version; write major.minor.patch with no leading zeros, such as 3.5.35']
- name: an update that arrives without its default
  stored: {}
  object: {spec: {version: null}}
  deny: ['spec.version: no version is given; write major.minor.patch with no leading zeros, such as 3.5.35']
- name: a stored prefix stays, although defaulting would remove it
  stored: {spec: {version: v3.5.9}}
  object: {}
  warn: ['spec.version: "v3.5.9" is not a semantic version (already stored, so not blocking); write 3.5.9']

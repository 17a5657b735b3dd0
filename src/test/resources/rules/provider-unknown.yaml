- name: absent
  object: {spec: {provider: null}}
- name: another
  object: {spec: {provider: StatefulSet}}
  warn: ['spec.provider: "StatefulSet" is ignored, as the operator has one provider; write TApp']
- name: a stored one is not repeated
  stored: {spec: {provider: tapp}}
  object: {}
- name: TApp
  example: true
  object: {spec: {provider: TApp}}

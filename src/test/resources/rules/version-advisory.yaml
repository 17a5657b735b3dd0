- name: '3.5.6'
  object: {spec: {version: 3.5.6}}
- name: '3.5.2'
  object: {spec: {version: 3.5.2}}
  warn: ['spec.version: 3.5.2 can lose committed writes on a member that is killed under load; use 3.5.35 or later']
- name: '3.5.5'
  object: {spec: {version: 3.5.5}}
  warn: ['spec.version: 3.5.5 can leave members inconsistent after a crash in defragmentation, or a snapshot with auth on; use 3.5.35 or later']
- name: '3.4'
  object: {spec: {version: 3.4.45}}
  warn: ['spec.version: 3.4.45 belongs to a release series that gets no more fixes; use 3.5.35 or later']
- name: a stored version is not repeated
  stored: {spec: {version: 3.4.13}}
  object: {}
- name: a step from one old series to the next, which is the stored fault
  stored: {spec: {version: 3.3.27}}
  running: 3.3.27
  object: {spec: {version: 3.4.45}}
- name: a step to a release with a known fault
  stored: {spec: {version: 3.4.45}}
  running: 3.4.45
  object: {spec: {version: 3.5.2}}
  warn: ['spec.version: 3.5.2 can lose committed writes on a member that is killed under load; use 3.5.35']

- {name: numbers are not compared as text, stored: {spec: {version: 3.5.9}}, object: {spec: {version: 3.5.10}}}
- {name: build metadata has no order, stored: {spec: {version: 3.5.9+b}}, object: {spec: {version: 3.5.9+a}}}
- {name: an unreadable stored version, stored: {spec: {version: "3.6"}}, object: {spec: {version: 3.5.33}}}
- name: back to the lowest version that the members run
  stored: &ahead
    spec: {version: 3.5.33}
    status: {members: [{version: 3.5.21}, {version: ""}, {version: 3.5.9}]}
  object: {spec: {version: 3.5.9}}
- name: down to a version between the two
  stored: *ahead
  object: {spec: {version: 3.5.21}}
  deny: ['spec.version: 3.5.21 is a downgrade from 3.5.33; use 3.5.33 or later, or return to 3.5.9, which the members run']
- name: a lower minor
  stored: {}
  object: {spec: {version: 3.4.45}}
  deny: ['spec.version: 3.4.45 is a downgrade from 3.5.33; use 3.5.33 or later']
- name: a release to its candidate
  stored: {spec: {version: 3.6.0}}
  object: {spec: {version: 3.6.0-rc.1}}
  deny: ['spec.version: 3.6.0-rc.1 is a downgrade from 3.6.0; use 3.6.0 or later']
- name: a stored version with a prefix
  stored: {spec: {version: v3.5.9}}
  object: {spec: {version: 3.5.8}}
  deny: ['spec.version: 3.5.8 is a downgrade from 3.5.9; use 3.5.9 or later']
- name: back to the tag that the members run
  stored: {spec: {version: 3.6.4-0}}
  running: 3.5.21
  object: {spec: {version: 3.5.21-0}}
- name: a suffix on the same release
  stored: {}
  running: 3.5.33
  object: {spec: {version: 3.5.33-0}}
  deny: ['spec.version: 3.5.33-0 sorts before 3.5.33 as a semantic version, which counts as a downgrade; use 3.5.33 or later']

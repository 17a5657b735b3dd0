- name: five patches behind
  object: {spec: {version: 3.5.30}}
- name: newer than any that is known
  object: {spec: {version: 3.5.99}}
- name: far behind
  object: {spec: {version: 3.5.6}}
  warn: ['spec.version: 3.5.6 lacks the fixes of 29 patch releases; use 3.5.35 or later']
- name: six patches behind on 3.6
  object: {spec: {version: 3.6.10}}
  warn: ['spec.version: 3.6.10 lacks the fixes of 6 patch releases; use 3.6.16 or later']
- name: the last of 3.4
  object: {spec: {version: 3.4.45}}
  warn: ['spec.version: 3.4.45 is not maintained; use 3.5.35 or later']
- name: a step forward that is still behind
  stored: {spec: {version: 3.5.6}}
  object: {spec: {version: 3.5.20}}

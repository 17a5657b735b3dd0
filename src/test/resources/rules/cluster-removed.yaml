- name: removed
  delete: true
  object: {}
  warn: ['metadata.name: this cluster is no longer in the manifests, so a tool that prunes will delete it, and its volumes may go with it; take a snapshot first, or put the manifest back under the same name and namespace']
- name: changed
  stored: {}
  object: {metadata: {labels: {team: data}}}

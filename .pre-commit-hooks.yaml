- id: etcd-admission
  name: etcd-admission
  description: Checks the change to your etcd manifests as the admission webhook would.
  language: script
  entry: bin/etcd-admission check --since HEAD --skip-untracked --allow-empty
  # pre-commit names no deleted file, and a deleted cluster must be checked too.
  always_run: true
  pass_filenames: false

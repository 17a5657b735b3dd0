# What each rule checks, why that matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
replicas-membership:
  checks: >-
    Every pod of a StatefulSet must be listed in `initial-cluster`, under a name of its own. Any other change of
    `replicas` gets a warning, except one to or from 0, because it does not add or remove etcd's members. `kubectl
    scale` bypasses this rule.
  why: >-
    etcd keeps its own list of members, and Kubernetes does not change it. A new pod that etcd does not expect exits or
    starts a separate cluster. A member whose pod is gone still counts towards the majority that a write needs.
  fix: >-
    Change the members one at a time with `etcdctl member add` or `etcdctl member remove`, and keep `initial-cluster`
    and `replicas` in step with them.
scale-deletes-claims:
  checks: >-
    While `persistentVolumeClaimRetentionPolicy.whenScaled` is `Delete`, a StatefulSet must keep at least one of its
    pods. `kubectl scale` bypasses this rule.
  why: >-
    With that policy, Kubernetes deletes the claim of every pod that it removes. When the pods come back, etcd starts on empty
    folders and looks healthy, but has no keys.
  fix: >-
    Set `whenScaled` to `Retain`, in the same change or an earlier one.
update-refused:
  checks: >-
    A change must leave alone the fields that Kubernetes does not let you update: a workload's `selector`, and a
    StatefulSet's `serviceName`, `podManagementPolicy` and `volumeClaimTemplates`.
  why: >-
    The API server refuses such an update, so the deployment fails. `kubectl apply --force` and Flux's `force` then delete the
    workload and create it anew, which stops every member at once.
  fix: >-
    Keep the stored value. To grow the volumes, edit each member's PersistentVolumeClaim. If you mean to delete the StatefulSet with
    `--cascade=orphan` and apply it again, add an [exception](policy.md#exceptions).

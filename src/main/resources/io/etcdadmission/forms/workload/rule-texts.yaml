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
container-command:
  checks: >-
    The container's command must be one that its image can run. With etcd's own image or Bitnami's, flags in `args` do
    not work unless you also set `command`. From 3.4.24 and 3.5.7, etcd's own image has no shell.
  why: >-
    A container's `args` replace the image's default command, and these images have no entry point that would pass them
    on to etcd. The container fails before etcd starts.
  fix: >-
    Add `command: [etcd]` to the container. With Bitnami's image, write each flag as an `ETCD_*` variable instead.
    In place of a shell, run etcd directly and write variables as `$(NAME)`.
bitnami-setting:
  checks: >-
    Bitnami's image must get a root password or `ALLOW_NONE_AUTHENTICATION`. With an `ETCD_CFG_*` variable, it must also
    get `ETCD_CFG_DATA_DIR`.
  why: >-
    Bitnami's start script exits if it is told nothing about authentication. A single `ETCD_CFG_*` variable makes it
    start etcd from a configuration file, so etcd ignores `ETCD_DATA_DIR` and keeps its data outside the volume.
  fix: >-
    Set a root password. Write etcd's own variable, such as `ETCD_QUOTA_BACKEND_BYTES`, in place of one with `CFG_` in its name.
    If the members already run that way, take a snapshot first, because they lose their data when they restart.

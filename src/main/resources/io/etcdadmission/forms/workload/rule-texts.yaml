# Why each rule matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
replicas-membership:
  why: >-
    etcd keeps its own list of members, and Kubernetes does not change it. A new pod that etcd does not expect exits or
    starts a separate cluster. A member whose pod is gone still counts towards the majority that a write needs.
  fix: >-
    Change the members one at a time with `etcdctl member add` or `etcdctl member remove`, and keep `initial-cluster`
    and `replicas` in step with them.
scale-deletes-claims:
  why: >-
    With that policy, Kubernetes deletes the claim of every pod that it removes. When the pods come back, etcd starts on empty
    folders and looks healthy, but has no keys.
  fix: >-
    Set `whenScaled` to `Retain`, in the same change or an earlier one.
update-refused:
  why: >-
    The API server refuses such an update, so the deployment fails. `kubectl apply --force` and Flux's `force` then delete the
    workload and create it anew, which stops every member at once.
  fix: >-
    Keep the stored value. To grow the volumes, edit each member's PersistentVolumeClaim. If you mean to delete the StatefulSet with
    `--cascade=orphan` and apply it again, add an [exception](policy.md#exceptions).
container-command:
  why: >-
    A container's `args` replace the image's default command, and these images have no entry point that would pass them
    on to etcd. The container fails before etcd starts.
  fix: >-
    Add `command: [etcd]` to the container. With Bitnami's image, write each flag as an `ETCD_*` variable instead.
    In place of a shell, run etcd directly and write variables as `$(NAME)`.
bitnami-setting:
  why: >-
    Bitnami's start script exits if it is told nothing about authentication. A single `ETCD_CFG_*` variable makes it
    start etcd from a configuration file, so etcd ignores `ETCD_DATA_DIR` and keeps its data outside the volume.
  fix: >-
    Set a root password. Write etcd's own variable, such as `ETCD_QUOTA_BACKEND_BYTES`, in place of one with `CFG_` in its name.
    If the members already run that way, take a snapshot first, because they lose their data when they restart.

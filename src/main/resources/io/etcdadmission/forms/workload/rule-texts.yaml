# What each rule checks, why that matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
replicas-membership:
  checks: >-
    Every pod of a StatefulSet must be listed in `initial-cluster`, under a name of its own. Several pods must not leave at once if the rest
    is no majority, and new pods must not be able to form a cluster of their own. `ordinals.start` must not replace most pods. Any other
    change of `replicas` gets a warning, except one to or from 0. `kubectl scale` bypasses this rule.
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
cluster-cannot-form:
  checks: >-
    The pods of a StatefulSet must be able to find each other before they are ready. If the readiness probe needs a quorum,
    `podManagementPolicy` must be `Parallel` and the Service must have `publishNotReadyAddresses`. The Service must select the pods
    and should be headless. The peer URLs must name that Service and the right namespace, and some member must start the cluster.
  why: >-
    No member is ready without a majority. If the second pod, or its name in DNS, waits for the first to be ready, there is never
    a majority. A cluster that runs with these settings cannot come back once all its pods are gone.
  fix: >-
    Set `podManagementPolicy: Parallel`. Give the Service `clusterIP: None` and `publishNotReadyAddresses: true`.
disruption-budget:
  checks: >-
    A PodDisruptionBudget among the files must let at least one of a StatefulSet's pods be evicted, and no more than the quorum can
    spare. Only one budget may select them.
  why: >-
    A budget that allows too many evictions lets a drain take the quorum. One that allows none blocks every drain of a member's node.
  fix: >-
    For three members, write `maxUnavailable: 1`.

# Why each rule matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
field-type:
  why: >-
    An operator cannot decode an object with a wrong type in it, and the other rules cannot judge such a value. This
    rule therefore cannot be switched off or waived.
  fix: >-
    Write the value as the finding says. Often it is enough to add or remove quotes.
field-unknown:
  why: >-
    kubectl refuses an unknown field, and other tools drop it silently, so the setting never takes effect.
  fix: >-
    Correct the spelling or the indentation, or remove the field.
name-format:
  why: >-
    The operator names the Service and the pods after the cluster. With an invalid name it cannot create them.
  fix: >-
    Use lower-case letters, digits and dashes, start with a letter, and keep the name short.
delete-protected:
  why: >-
    Deleting a cluster removes its members, and can remove its volumes with all of their data.
  fix: >-
    If you do mean to delete the cluster, take a snapshot, and then remove the label.
cluster-removed:
  why: >-
    Argo CD, Flux and `kubectl apply --prune` delete what is no longer in the manifests. To them a new name or
    namespace is one cluster deleted and an empty one created.
  fix: >-
    If the removal is meant, take a snapshot first. Otherwise put the manifest back.
protected-label:
  why: >-
    With another value, as an annotation, or on the pods, it does not protect the cluster from deletion.
  fix: >-
    Put `admission.etcd.tkestack.io/protected: "true"` under `metadata.labels`.
size-range:
  why: >-
    Neither operator can run a cluster without members, and kstone's own webhook refuses more than seven.
  fix: >-
    Use 3, 5 or 7 members.
fault-tolerance:
  why: >-
    etcd needs a majority of its voters to take a write. One voter survives no failure, and four survive no more
    failures than three.
  fix: >-
    Use 3, 5 or 7 voters. If the cluster already runs, add or remove one member at a time.
scale-down:
  why: >-
    The operator removes the last members. kstone also deletes their volumes. etcd-operator keeps the data, and a later
    member with the same name cannot start on it.
  fix: >-
    Take a snapshot first. With etcd-operator, delete the removed members' data before you grow the cluster again.
version-format:
  why: >-
    The operator builds the image's tag from the version, so the pods cannot start with an invalid one.
  fix: >-
    Write a full version, such as `3.5.33` with kstone or `v3.5.33` with etcd-operator.
version-unsupported:
  why: >-
    There is no image for any other version.
  fix: >-
    Write a release such as `3.5.33`.
version-tag:
  why: >-
    etcd-operator uses the version as the image's tag exactly as it is written, and the official tags start with a `v`.
    With a tag such as `latest`, most flags and upgrades cannot be checked.
  fix: >-
    Write a tag such as `v3.6.12`.
version-advisory:
  why: >-
    In 3.5.0 to 3.5.5 the members' data can diverge. Releases up to 3.4 get no more fixes.
  fix: >-
    Use the release that the finding names, or a later one.
version-downgrade:
  why: >-
    etcd does not start on data that a later minor release has written. kstone's own webhook also refuses an earlier
    patch release, and this rule keeps that behaviour for kstone. A stored version that cannot be read is not compared.
  fix: >-
    Keep the version. If you have followed etcd's downgrade guide, [waive the rule](policy.md#waivers) for this change.
version-skip:
  why: >-
    etcd upgrades one minor release at a time. A member that skips one cannot join the others.
  fix: >-
    Upgrade in steps, and let every member reach each step before you take the next.
upgrade-prerequisite:
  why: >-
    etcd's upgrade guides ask for these releases. A member does not start if its new release refuses one of its flags.
  fix: >-
    First upgrade to the latest patch release, and change the settings that the finding names.
repository-format:
  why: >-
    The operator adds the tag itself, so the pods would get an invalid image.
  fix: >-
    Write only the registry and the path, and put the release in `spec.version`.
repository-allowed:
  why: >-
    The image gets the cluster's data and keys, so a team may want to choose where it comes from.
  fix: >-
    Use an allowed repository, or ask for the policy to be changed.
storage-immutable:
  why: >-
    kstone never changes the volume claims. With etcd-operator, Kubernetes refuses the change to the StatefulSet, and
    every later resize then fails too.
  fix: >-
    Keep the stored value. To grow the volumes, edit each member's PersistentVolumeClaim.
storage-missing:
  why: >-
    Without one, a member's data is lost with its pod. A volume cannot be added later.
  fix: >-
    Add a claim template to a StatefulSet, `spec.template.persistentVolumeClaimSpec` with kstone, or `spec.storageSpec` with
    etcd-operator. If the cluster already runs, restore a snapshot into a new one that has the volume.
storage-invalid:
  why: >-
    Otherwise the volume is never created, or etcd cannot use it.
  fix: >-
    Correct the field that the finding names.
storage-small:
  why: >-
    If the volume fills before the quota is reached, the member crashes and does not just become read-only.
  fix: >-
    For a new cluster, request a larger volume. For an existing one, grow each member's PersistentVolumeClaim, or lower
    `quota-backend-bytes` to a value that is still well above the database's size.
storage-class-missing:
  why: >-
    Claims that are already bound keep working, but a new member gets a volume only if someone creates one by hand.
  fix: >-
    Create the StorageClass, or a volume of that class for each new member.
ephemeral-restart:
  why: >-
    Each member would lose its data with its pod. kstone recreates pods for [several kinds of
    change](kstone.md#what-recreates-a-pod), and etcd-operator does so [at the next
    resize](etcd-operator.md#changes-wait-for-a-resize).
  fix: >-
    Keep the value that the pods run with, or create a cluster with a volume and move the data there.
pod-template-invalid:
  why: >-
    The API server accepts the cluster object, but later refuses the pods that the operator makes from it.
  fix: >-
    Correct the field that the finding names.
resources-unusable:
  why: >-
    The pod could not run. The usual cause is `512m`, which means 0.512 bytes and not 512 MiB.
  fix: >-
    Write the unit as `Mi` or `Gi`.
memory-small:
  why: >-
    A member that runs out of memory is killed, and may be killed again while it reads its database at the next start.
  fix: >-
    Raise the limit, or lower `quota-backend-bytes` to a value that is still well above the database's size.
settings-unread:
  why: >-
    The rules can tell that an etcd is there, but they cannot see any of its settings. A pass would say nothing about it.
  fix: >-
    Write the settings as flags or variables of a container whose command is etcd. If you check them in another way, add an
    [exception](policy.md#exceptions).
flag-syntax:
  why: >-
    etcd exits when it meets something that is not a flag, or it takes the next flag as the missing value.
  fix: >-
    Write each flag and its value as one entry, joined by `=`.
flag-unknown:
  why: >-
    etcd exits when it is given a flag that it does not have.
  fix: >-
    Correct the spelling, or remove the flag. The finding suggests the nearest name.
flag-value:
  why: >-
    etcd exits at its start. It also does so when an undefined `$(VAR)` makes a value invalid, and for a `wal-dir` that
    contains the data folder.
  fix: >-
    Write the value that the finding gives. etcd takes sizes in bytes, and durations in hours, minutes or seconds.
flag-timing:
  why: >-
    etcd exits at its start with any other timing.
  fix: >-
    Change the two flags together.
flag-env-conflict:
  why: >-
    etcd exits at its start.
  fix: >-
    Remove the flag or the variable, whichever the finding names.
flag-bootstrap:
  why: >-
    etcd exits if it cannot tell clients where to reach it, or cannot find itself in the list of members. It reads that list only
    when its data folder is empty. A mistake there is therefore denied in a new StatefulSet with a claim template, and in
    a workload without a volume. Anywhere else it gets a warning.
  fix: >-
    Set `advertise-client-urls`, and give the member the same name and peer URLs in its own flags and in
    `initial-cluster`.
flag-cannot-serve:
  why: >-
    etcd starts and its pods become ready, but every write or connection fails.
  fix: >-
    Write sizes in bytes. Remove a restriction that the certificates cannot meet.
flag-reserved:
  why: >-
    All members get the same flags, so they would lose their identity, or would not serve at all.
  fix: >-
    Remove the flag.
flag-listener:
  why: >-
    Otherwise etcd exits, or the other pods cannot reach it.
  fix: >-
    Remove the flag, or listen on `0.0.0.0` with a free port.
flag-force-new-cluster:
  why: >-
    Every member would start a cluster of its own, and their data would diverge.
  fix: >-
    Remove the flag. Use it only to recover a cluster that has lost its quorum for good, after a snapshot and while the size is 1.
flag-data-dir:
  why: >-
    Data outside the volume is lost with the pod. After a change, the members would not find their data.
  fix: >-
    For a new cluster, remove the flag. For a running one, keep the folder that the members already use. If that is
    outside the volume, restore a snapshot into a new cluster before any pod restarts.
flag-file:
  why: >-
    etcd exits when it cannot open the file. This is only a warning, because a custom image or another webhook may
    supply it.
  fix: >-
    Remove the flag, or see that the file is in the pod.
flag-ineffective:
  why: >-
    etcd starts without complaint, so you would rely on something that is not happening.
  fix: >-
    Remove the setting. If you add the one that it depends on instead, see that the clients are ready for its effect.
setting-ignored:
  why: >-
    etcd starts without a complaint, but with the default in place of your value. A mistyped quota or TLS setting may go
    unnoticed until it matters.
  fix: >-
    Correct the key or move it into its section. If you use `config-file`, put every setting into that file. The setting then takes
    effect for the first time, so see that a running member and its clients are ready for it.
quota-lowered:
  why: >-
    A database that is already larger than the new quota becomes read-only.
  fix: >-
    First check with `etcdctl endpoint status` that every member's database is well below the new quota.
flag-risky:
  why: >-
    Each of these works today, but can lose writes, fill the disk or break the cluster later. The finding says which.
  fix: >-
    Remove the setting, unless you need it and know what it costs.
flag-unverified:
  why: >-
    It may be correct, so it is not denied. If it is a mistake, etcd will exit or ignore it.
  fix: >-
    Compare it with `etcd --help` of your release.
flag-deprecated:
  why: >-
    The members would not start after the next upgrade, or would ignore the setting.
  fix: >-
    Use the replacement that the finding names, or remove the setting before you upgrade.
memory-unlimited:
  why: >-
    etcd builds the whole answer to a read in memory. Without a limit, one large read can starve every pod on the node.
    The rule cannot see a default that a LimitRange would add.
  fix: >-
    Set a limit that is at least as large as the quota.
members-colocated:
  why: >-
    The scheduler may put two of three members on one node, and the loss of that node then stops the cluster.
  fix: >-
    Add a `podAntiAffinity` term that selects the members' pods, with the `topologyKey` `kubernetes.io/hostname` or a
    wider one.
compaction-off:
  why: >-
    etcd keeps every old value until it is compacted. When the database reaches its quota, etcd refuses all writes.
  fix: >-
    Set `auto-compaction-retention`. If a client such as kube-apiserver does the compacting, add an
    [exception](policy.md#exceptions) for the cluster.
version-outdated:
  why: >-
    Patch releases carry etcd's fixes for lost data and for security. The newest releases are built into this program,
    so the rule asks for more only when you upgrade it.
  fix: >-
    Use the release that the finding names, or a later one.

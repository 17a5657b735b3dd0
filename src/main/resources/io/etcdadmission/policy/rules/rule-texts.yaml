# What each rule checks, why that matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
field-type:
  checks: >-
    Every value must have the type that its field takes. An integer must be in range, and a quantity must be one that
    Kubernetes can read, which `20GB` is not.
  why: >-
    An operator cannot decode an object with a wrong type in it, and the other rules cannot judge such a value. This
    rule therefore cannot be switched off or waived.
  fix: >-
    Write the value as the finding says. Often it is enough to add or remove quotes.
field-unknown:
  checks: >-
    Every field under `spec` must be one that the kind has. A field that belongs to the spec must be indented under
    `spec`.
  why: >-
    kubectl refuses an unknown field, and other tools drop it silently, so the setting never takes effect.
  fix: >-
    Correct the spelling or the indentation, or remove the field.
name-format:
  checks: >-
    The cluster's name must be usable as the name of a Service. It must be a DNS-1035 label of at most 49 characters
    with kstone, or 61 with etcd-operator.
  why: >-
    The operator names the Service and the pods after the cluster. With an invalid name it cannot create them.
  fix: >-
    Use lower-case letters, digits and dashes, start with a letter, and keep the name short.
delete-protected:
  checks: >-
    A cluster that is [labelled `admission.etcd.tkestack.io/protected=true`](policy.md#delete-protection) must not be
    deleted.
  why: >-
    Deleting a cluster removes its members, and can remove its volumes with all of their data.
  fix: >-
    If you do mean to delete the cluster, take a snapshot, and then remove the label.
protected-dependency:
  checks: >-
    The namespace of a [protected](policy.md#delete-protection) etcd must not be deleted, and neither must the Service
    through which its members find each other. Only [the guard](guard.md) runs this rule.
  why: >-
    Kubernetes deletes a namespace's claims even if it cannot delete the etcd itself. Without the Service, the members'
    names no longer resolve.
  fix: >-
    If you do mean to delete the etcd, take a snapshot, and then remove the label.
quorum-at-stake:
  checks: >-
    An eviction, the deletion of a pod or a lower `replicas` must leave a majority of the members up. Only
    [the guard](guard.md) runs this rule.
  why: >-
    etcd takes no write without a majority. A drain, a rollout and `kubectl delete` do not know which pods make it up.
  fix: >-
    Wait until the other members are ready, or repair the one that is down. A drain and a rollout try again by themselves.
data-at-stake:
  checks: >-
    A member's claim may be deleted only while a majority of the members is up without it. Only [the guard](guard.md)
    runs this rule.
  why: >-
    A write is safe once a majority has it. If too many claims go, the members come back ready but empty, and report no error.
  fix: >-
    Replace one member at a time. To delete the whole etcd, delete its StatefulSet first, and then the claims.
guard-limited:
  checks: >-
    [The guard](guard.md) should be able to tell how many members there are and whether they work, and to hold a request
    for them.
  why: >-
    It knows only what Kubernetes knows. Without a readiness probe, a member looks ready before it has joined the others.
    It never holds the pods of a cluster of one or two, or of a cluster on one node, because that drain could never end.
  fix: >-
    Run three members on different nodes, each with a readiness probe, and list only those in `initial-cluster`.
cluster-removed:
  checks: >-
    A cluster's manifest should not be removed from a repository, or get another name or namespace, by accident.
  why: >-
    Argo CD, Flux and `kubectl apply --prune` delete what is no longer in the manifests. To them a new name or
    namespace is one cluster deleted and an empty one created.
  fix: >-
    If the removal is meant, take a snapshot first. Otherwise put the manifest back.
protected-label:
  checks: >-
    The `protected` label should be `true` or `false`, and should be a label of the cluster object itself.
  why: >-
    With another value, as an annotation, or on the pods, it does not protect the cluster from deletion.
  fix: >-
    Put `admission.etcd.tkestack.io/protected: "true"` under `metadata.labels`.
size-range:
  checks: >-
    The size must be at least 1, and with kstone at most 7. A missing size counts as 0.
  why: >-
    Neither operator can run a cluster without members, and kstone's own webhook refuses more than seven.
  fix: >-
    Use 3, 5 or 7 members.
fault-tolerance:
  checks: >-
    A cluster should have an odd number of voting members, and more than one. Learners do not vote.
  why: >-
    etcd needs a majority of its voters to take a write. One voter survives no failure, and four survive no more
    failures than three.
  fix: >-
    Use 3, 5 or 7 voters. If the cluster already runs, add or remove one member at a time.
scale-down:
  checks: >-
    This rule warns whenever the size decreases.
  why: >-
    The operator removes the last members. kstone also deletes their volumes. etcd-operator keeps the data, and a later
    member with the same name cannot start on it.
  fix: >-
    Take a snapshot first. With etcd-operator, delete the removed members' data before you grow the cluster again.
version-format:
  checks: >-
    The version must be one that the operator can use. kstone needs strict Semantic Versioning 2.0, and etcd-operator
    needs a valid image tag.
  why: >-
    The operator builds the image's tag from the version, so the pods cannot start with an invalid one.
  fix: >-
    Write a full version, such as `3.5.33` with kstone or `v3.5.33` with etcd-operator.
version-unsupported:
  checks: >-
    The version must be a release of etcd 3, without `+build` at its end. With kubeadm, a pinned `imageTag` must have
    the flags and probes that kubeadm uses. The same goes for the image in a Talos configuration.
  why: >-
    There is no image for any other version.
  fix: >-
    Write a release such as `3.5.33`.
version-tag:
  checks: >-
    The version should name one release of etcd 3. With the official registries it should start with a `v`.
  why: >-
    etcd-operator uses the version as the image's tag exactly as it is written, and the official tags start with a `v`.
    With a tag such as `latest`, most flags and upgrades cannot be checked.
  fix: >-
    Write a tag such as `v3.6.12`.
version-advisory:
  checks: >-
    The version should not be 3.5.0 to 3.5.5, nor 3.4 or older.
  why: >-
    In 3.5.0 to 3.5.5 the members' data can diverge. Releases up to 3.4 get no more fixes.
  fix: >-
    Use the release that the finding names, or a later one.
version-downgrade:
  checks: >-
    The version must not go down. kstone refuses anything below the stored version, except for the version that the
    members run. In the other forms, going back to an earlier patch release is allowed.
  why: >-
    etcd does not start on data that a later minor release has written. kstone's own webhook also refuses an earlier
    patch release, and this rule keeps that behaviour for kstone. A stored version that cannot be read is not compared.
  fix: >-
    Keep the version. If you have followed etcd's downgrade guide, [waive the rule](policy.md#waivers) for this change.
version-skip:
  checks: >-
    A new version must be at most one minor release above the one that the members run.
  why: >-
    etcd upgrades one minor release at a time. A member that skips one cannot join the others.
  fix: >-
    Upgrade in steps, and let every member reach each step before you take the next.
upgrade-prerequisite:
  checks: >-
    A cluster should be ready for its upgrade. An upgrade to 3.6 should start from 3.5.32 or later, and one to 3.7 from
    3.6.11 or later. The new release should also accept all of the cluster's flags, values and variables.
  why: >-
    etcd's upgrade guides ask for these releases. A member does not start if its new release refuses one of its flags.
  fix: >-
    First upgrade to the latest patch release, and change the settings that the finding names.
repository-format:
  checks: >-
    The repository must be an image name without a tag, such as `quay.io/coreos/etcd`. It must not have a digest, a
    scheme, a space or capitals in its path. A registry's port is allowed.
  why: >-
    The operator adds the tag itself, so the pods would get an invalid image.
  fix: >-
    Write only the registry and the path, and put the release in `spec.version`.
repository-allowed:
  checks: >-
    The repository must match the policy's `allowedRepositories`, if [the policy](policy.md) has that list.
  why: >-
    The image gets the cluster's data and keys, so a team may want to choose where it comes from.
  fix: >-
    Use an allowed repository, or ask for the policy to be changed.
storage-immutable:
  checks: >-
    The cluster's storage must not change. Values are compared by meaning, so
    `1Gi` equals `1024Mi`.
  why: >-
    kstone never changes the volume claims. With etcd-operator, Kubernetes refuses the change to the StatefulSet, and
    every later resize then fails too.
  fix: >-
    Keep the stored value. To grow the volumes, edit each member's PersistentVolumeClaim.
storage-missing:
  checks: >-
    A new cluster should have a volume for its data.
  why: >-
    Without one, a member's data is lost with its pod. A volume cannot be added later.
  fix: >-
    Add a claim template to a StatefulSet, `spec.template.persistentVolumeClaimSpec` with kstone, or `spec.storageSpec` with
    etcd-operator. In a Compose file, mount a volume at the data folder. If the cluster already runs, restore a snapshot into a new one that has the volume.
storage-invalid:
  checks: >-
    The storage must be something that a member can write to. With kstone, the claim must be [valid in
    Kubernetes](predictions.md#releases), and neither `Block` nor only `ReadOnlyMany`. With etcd-operator, it needs at
    least `1Mi`, a supported access mode, and with `ReadWriteMany` a `pvcName`.
  why: >-
    Otherwise the volume is never created, or etcd cannot use it.
  fix: >-
    Correct the field that the finding names.
storage-small:
  checks: >-
    The volume should have [room](predictions.md#sizing) for the quota, the write-ahead log and a defragmentation. The default quota
    of 2 GiB counts too.
  why: >-
    If the volume fills before the quota is reached, the member crashes and does not just become read-only.
  fix: >-
    For a new cluster, request a larger volume. For an existing one, grow each member's PersistentVolumeClaim, or lower
    `quota-backend-bytes` to a value that is still well above the database's size.
storage-class-missing:
  checks: >-
    The StorageClass that the cluster names should exist.
  why: >-
    Claims that are already bound keep working, but a new member gets a volume only if someone creates one by hand.
  fix: >-
    Create the StorageClass, or a volume of that class for each new member.
ephemeral-restart:
  checks: >-
    A cluster without a volume must not get a change that recreates its pods. Any change is allowed while etcd is
    certainly not running.
  why: >-
    Each member would lose its data with its pod. kstone recreates pods for [several kinds of
    change](kstone.md#what-recreates-a-pod), and etcd-operator does so [at the next
    resize](workloads.md#changes-wait-for-a-resize).
  fix: >-
    Keep the value that the pods run with, or create a cluster with a volume and move the data there.
pod-template-invalid:
  checks: >-
    The pods' labels, annotations, variables, tolerations, spread and affinity must be [valid in a
    Pod](predictions.md#releases).
  why: >-
    The API server accepts the cluster object, but later refuses the pods that the operator makes from it.
  fix: >-
    Correct the field that the finding names.
resources-unusable:
  checks: >-
    A memory limit must be [at least 6 MiB](predictions.md#sizing), and a limit on ephemeral storage must be at least 4096 bytes.
  why: >-
    The pod could not run. The usual cause is `512m`, which means 0.512 bytes and not 512 MiB.
  fix: >-
    Write the unit as `Mi` or `Gi`.
memory-small:
  checks: >-
    The memory limit should be at least [a quarter of the quota](predictions.md#sizing). A memory request should not be a tiny
    amount such as `512m`, which means 0.512 bytes.
  why: >-
    A member that runs out of memory is killed, and may be killed again while it reads its database at the next start.
  fix: >-
    Raise the limit, or lower `quota-backend-bytes` to a value that is still well above the database's size.
settings-unread:
  checks: >-
    etcd's settings should be written where the rules can read them. The webhook warns if it can judge none of them, and
    [the commands fail](check.md#an-etcd-that-cannot-be-read).
  why: >-
    The rules can tell that an etcd is there, but they cannot see any of its settings. A pass would say nothing about it.
  fix: >-
    Write the settings as flags or variables of a container whose command is etcd. If you check them in another way, add an
    [exception](policy.md#exceptions).
flag-syntax:
  checks: >-
    Each entry in the list of flags must be one that etcd can read. kstone takes `name=value` or `--name=value`, with a
    name that matches `[a-z][a-z0-9.-]*`. etcd-operator and workloads take `--name=value`, or the flag and its value as
    two entries. kubeadm, Talos and k0s take names without dashes. Only a boolean flag may have no value.
  why: >-
    etcd exits when it meets something that is not a flag, or it takes the next flag as the missing value.
  fix: >-
    Write each flag and its value as one entry, joined by `=`.
flag-unknown:
  checks: >-
    Every flag must exist in the release of etcd that will get it.
  why: >-
    etcd exits when it is given a flag that it does not have.
  fix: >-
    Correct the spelling, or remove the flag. The finding suggests the nearest name.
flag-value:
  checks: >-
    Every flag and variable must have a value that [etcd accepts](predictions.md#releases), alone and together with the
    others. Typical mistakes are `8Gi` or `1e4` for a number, `yes` for a boolean, `7d` for a duration, and
    `GOMEMLIMIT=2Gi`. In a configuration file, each value must also have its key's type.
  why: >-
    etcd exits at its start. It also does so when an undefined `$(VAR)` makes a value invalid, and for a `wal-dir` that
    contains the data folder.
  fix: >-
    Write the value that the finding gives. etcd takes sizes in bytes, and durations in hours, minutes or seconds.
flag-timing:
  checks: >-
    `heartbeat-interval` must be above 0. `election-timeout` must be at least five times as long, and at most 50000 ms.
    The defaults are 100 and 1000 ms.
  why: >-
    etcd exits at its start with any other timing.
  fix: >-
    Change the two flags together.
flag-env-conflict:
  checks: >-
    From etcd 3.4, a setting must not be given both as a flag and as an `ETCD_*` variable, even with the same value.
    Those that an operator, kubeadm or Bitnami's script sets count too. Before 3.5, `ETCD_VERSION` must not be set.
  why: >-
    etcd exits at its start.
  fix: >-
    Remove the flag or the variable, whichever the finding names.
flag-bootstrap:
  checks: >-
    A member's name and URLs must fit together. `listen-client-urls` needs `advertise-client-urls`, and
    `initial-cluster` must list the member under its `name`, with the URLs that it advertises.
  why: >-
    etcd exits if it cannot tell clients where to reach it, or cannot find itself in the list of members. It reads that list only
    when its data folder is empty. A mistake there is therefore denied in a new StatefulSet with a claim template, and in
    a workload without a volume. Anywhere else it gets a warning.
  fix: >-
    Set `advertise-client-urls`, and give the member the same name and peer URLs in its own flags and in
    `initial-cluster`.
flag-cannot-serve:
  checks: >-
    The settings must let etcd take a write. The quota and the request limit must [not be too small](predictions.md#sizing), and the
    generated certificates must satisfy any allowed names and cipher suites.
  why: >-
    etcd starts and its pods become ready, but every write or connection fails.
  fix: >-
    Write sizes in bytes. Remove a restriction that the certificates cannot meet.
flag-reserved:
  checks: >-
    The flags that decide a member's identity and role must be left to the operator. They are `name`, `initial-cluster`,
    `initial-cluster-state`, `initial-advertise-peer-urls`, the discovery flags, `config-file`, `proxy`, `version` and
    `help`. [A harmless value](kstone.md#flags) is allowed. Talos has [a list of its
    own](files.md#talos).
  why: >-
    All members get the same flags, so they would lose their identity, or would not serve at all.
  fix: >-
    Remove the flag.
flag-listener:
  checks: >-
    The listen URLs must keep the operator's scheme and port, and must not be loopback only. A second listener, such as
    one for metrics, needs a free port. Several pods or nodes cannot listen on one fixed address.
  why: >-
    Otherwise etcd exits, or the other pods cannot reach it.
  fix: >-
    Remove the flag, or listen on `0.0.0.0` with a free port.
flag-force-new-cluster:
  checks: >-
    `force-new-cluster` must not be set on a cluster with more than one member.
  why: >-
    Every member would start a cluster of its own, and their data would diverge.
  fix: >-
    Remove the flag. Use it only to recover a cluster that has lost its quorum for good, after a snapshot and while the size is 1.
flag-data-dir:
  checks: >-
    On a cluster with a volume, `data-dir` and `wal-dir` must be on that volume, and must not change. Both operators
    mount it at `/var/lib/etcd`. In a workload, the mounts decide which volume that is.
    The same goes for the volumes of a Compose service. In a unit or a file of settings, neither folder may change.
  why: >-
    Data outside the volume is lost with the pod. After a change, the members would not find their data.
  fix: >-
    For a new cluster, remove the flag. For a running one, keep the folder that the members already use. If that is
    outside the volume, restore a snapshot into a new cluster before any pod restarts.
flag-file:
  checks: >-
    A certificate, key or log file that a flag names should be in one of the pod's volumes.
  why: >-
    etcd exits when it cannot open the file. This is only a warning, because a custom image or another webhook may
    supply it.
  fix: >-
    Remove the flag, or see that the file is in the pod.
flag-ineffective:
  checks: >-
    A setting should do what it appears to do. The rule warns about compaction that never runs, certificate checks
    without TLS, `client-cert-auth=false` beside a CA, and an undefined `$(VAR)` in a value that etcd accepts as plain
    text.
  why: >-
    etcd starts without complaint, so you would rely on something that is not happening.
  fix: >-
    Remove the setting. If you add the one that it depends on instead, see that the clients are ready for its effect.
setting-ignored:
  checks: >-
    A setting should reach etcd. The rule warns about a key that etcd's configuration file does not have, an entry that
    k3s drops, and a variable that Bitnami's script overwrites. If `config-file` is set, it warns about every other flag
    and variable, because etcd then ignores them.
  why: >-
    etcd starts without a complaint, but with the default in place of your value. A mistyped quota or TLS setting may go
    unnoticed until it matters.
  fix: >-
    Correct the key or move it into its section. If you use `config-file`, put every setting into that file. The setting then takes
    effect for the first time, so see that a running member and its clients are ready for it.
quota-lowered:
  checks: >-
    The quota should not fall. Removing the flag counts too, if the default of 2 GiB is lower.
  why: >-
    A database that is already larger than the new quota becomes read-only.
  fix: >-
    First check with `etcdctl endpoint status` that every member's database is well below the new quota.
flag-risky:
  checks: >-
    Settings that etcd accepts should not put the data at risk. The rule warns about `unsafe-no-fsync`,
    `strict-reconfig-check=false`, `max-wals=0`, a negative retention, and a quota or `max-request-bytes` outside [the
    advised range](predictions.md#sizing). It also warns about `force-new-cluster` or a fixed listen address on a single member, a
    data folder that comes from a Secret or ConfigMap, a repeated flag, an ignored variable, and any other override of
    the operator's flags.
  why: >-
    Each of these works today, but can lose writes, fill the disk or break the cluster later. The finding says which.
  fix: >-
    Remove the setting, unless you need it and know what it costs.
flag-unverified:
  checks: >-
    A flag, a value or an `ETCD_*` variable could not be checked. Either the variable is unknown, or [the release is not
    one whose flags are known](predictions.md#releases).
  why: >-
    It may be correct, so it is not denied. If it is a mistake, etcd will exit or ignore it.
  fix: >-
    Compare it with `etcd --help` of your release.
flag-deprecated:
  checks: >-
    The cluster should not depend on a flag, value or variable that the next minor release drops.
  why: >-
    The members would not start after the next upgrade, or would ignore the setting.
  fix: >-
    Use the replacement that the finding names, or remove the setting before you upgrade.
memory-unlimited:
  checks: >-
    A member should have a memory limit.
  why: >-
    etcd builds the whole answer to a read in memory. Without a limit, one large read can starve every pod on the node.
    The rule cannot see a default that a LimitRange would add.
  fix: >-
    Set a limit that is at least as large as the quota.
members-colocated:
  checks: >-
    The members should be kept on different nodes. Pod anti-affinity that selects them counts, whether it is required or
    preferred, and so do a workload's spread constraints and host ports.
  why: >-
    The scheduler may put two of three members on one node, and the loss of that node then stops the cluster.
  fix: >-
    Add a `podAntiAffinity` term that selects the members' pods, with the `topologyKey` `kubernetes.io/hostname` or a
    wider one.
compaction-off:
  checks: >-
    etcd should compact its history by itself.
  why: >-
    etcd keeps every old value until it is compacted. When the database reaches its quota, etcd refuses all writes.
  fix: >-
    Set `auto-compaction-retention`. If a client such as kube-apiserver does the compacting, add an
    [exception](policy.md#exceptions) for the cluster.
version-outdated:
  checks: >-
    The version should be 3.5 or later, and at most five patch releases behind the newest that this program knows of its
    series.
  why: >-
    Patch releases carry etcd's fixes for lost data and for security. The newest releases are built into this program,
    so the rule asks for more only when you upgrade it.
  fix: >-
    Use the release that the finding names, or a later one.
container-command:
  checks: >-
    The container's command must be one that its image can run. With etcd's own image or Bitnami's, flags in `args` do
    not work unless you also set `command`. In a Compose file, `command` must start with `etcd`. From 3.4.24 and 3.5.7, etcd's own image has no shell.
  why: >-
    A container's `args` replace the image's default command, and these images have no entry point that would pass them
    on to etcd. The container fails before etcd starts.
  fix: >-
    Add `command: [etcd]` to the container, or write `etcd` first in a Compose service's `command`.
    With Bitnami's image, write each flag as an `ETCD_*` variable instead.
    In place of a shell, run etcd directly and write variables as `$(NAME)`.
bitnami-setting:
  checks: >-
    Bitnami's image must get a root password or `ALLOW_NONE_AUTHENTICATION`. With an `ETCD_CFG_*` variable, it must also
    get its data folder, name and URLs in such variables. `ETCD_START_FROM_SNAPSHOT` needs the name of a file.
  why: >-
    Bitnami's start script exits if it is told nothing about authentication. A single `ETCD_CFG_*` variable makes it
    start etcd from a configuration file, so etcd ignores `ETCD_DATA_DIR` and keeps its data outside the volume.
  fix: >-
    Set a root password. Write etcd's own variable, such as `ETCD_QUOTA_BACKEND_BYTES`, in place of one with `CFG_` in its name.
    If the members already run that way, take a snapshot first, because they lose their data when they restart.
members-disagree:
  checks: >-
    Files, services and single pods that list the same peer URLs in `initial-cluster` are the members of one cluster. Each
    must have its own name and addresses. All that start the cluster must have the same list and the same
    `initial-cluster-token`. At most one may have `force-new-cluster`.
  why: >-
    Members with different lists or tokens compute different cluster ids, and reject each other. A member that has
    another's name or address cannot join. A member with data no longer uses its name, list or token to join, so a
    change of those only warns.
  fix: >-
    Give every member the same list and token, and a name and URLs of its own. For a member that joins later, set
    `initial-cluster-state` to `existing`.
probe-fails:
  checks: >-
    A probe must call a port, an address, a scheme and a path that etcd serves. It cannot call a port that demands a
    client certificate, unless it runs `etcdctl` with one. Its program must be in the image. This covers the probes that
    kubeadm and RKE2 add, and a Compose service's health check, which only warns.
  why: >-
    A broken readiness probe stops the rollout at the first pod. A broken liveness probe lets the rollout finish, and then has
    every member killed again and again. The kubelet has no client certificate, and etcd asks for one on every TLS
    port once it has a trusted CA.
  fix: >-
    Add `--listen-metrics-urls=http://0.0.0.0:2381`, and probe that port. Use `/readyz` for readiness and `/livez` for
    liveness from etcd 3.5.11 on, and `/health` and `/health?serializable=true` before that.
probe-needs-quorum:
  checks: >-
    In a cluster of several members, a liveness probe should not need a quorum, as `/health`, `/readyz` and
    `etcdctl endpoint health` do.
  why: >-
    When the quorum is lost, such a probe has the surviving members killed too, which makes the outage longer.
  fix: >-
    Ask for `/livez`, or before etcd 3.5.11 for `/health?serializable=true`.
peers-change:
  checks: >-
    A member with peers must keep listening on the scheme, port and address of the peer URL that it has advertised. Any
    other new peer URL gets a warning, and so does a member's file whose `initial-cluster` loses a member.
  why: >-
    The members keep each other's URLs in their data, and ignore the flags once they have any. After such a change the first
    restarted members still become ready. The quorum goes when the last one restarts, and does not come back.
  fix: >-
    Make three changes. First add the new URL, on another port, to `listen-peer-urls`. Then run `etcdctl member update` for
    each member, and advertise the new URL. Then remove the old listener.
data-at-risk:
  checks: >-
    Two members must not share a data folder. A warning marks a folder of the host that is cleared, such as `/tmp`, a
    `hostPath` that the pod's user cannot write, and a `persistentVolumeClaimRetentionPolicy` with `Delete`.
  why: >-
    etcd locks its folder, so a second member waits for ever and the cluster has no quorum. Members whose folders are
    emptied come back ready, with the same cluster id and no keys.
  fix: >-
    Give each member a claim or a folder of its own, outside `/tmp` and `/run`. Keep the retention policy at `Retain`.
quorum-lost:
  checks: >-
    A majority of the members must be up and have a leader. A cluster that is scaled to 0 passes, and so does one whose pods are
    all in their first 5 minutes and have not failed.
  why: >-
    Without a majority, etcd takes no writes.
  fix: >-
    Bring the members back with their data. Restore a snapshot only if a majority has lost its data.
member-down:
  checks: >-
    Every voter must be up. One that was added and has never started counts as down. The finding says how many more may fail.
  why: >-
    A member that is down still counts towards the majority that a write needs.
  fix: >-
    Repair the member, or remove it with `etcdctl member remove`.
alarm-raised:
  checks: >-
    No member may report the alarm NOSPACE or CORRUPT.
  why: >-
    Under NOSPACE etcd refuses new data, and under CORRUPT it serves no keys. An alarm stays until someone clears it.
  fix: >-
    Remove the cause with the steps in the finding, and run `etcdctl alarm disarm`.
quota-near:
  checks: >-
    No member's database may fill more than 80% of its quota.
  why: >-
    At the quota, etcd raises NOSPACE and takes no more writes.
  fix: >-
    The finding says whether compaction or defragmentation would help. If neither does, delete keys or raise
    `quota-backend-bytes`.
cluster-split:
  checks: >-
    The members of one workload must have the same cluster id, the same member list and one leader.
  why: >-
    Each part takes writes that the others never see, while all pods are ready.
  fix: >-
    Keep the part with the right data, and add each other member to it with an empty data folder.
settings-drift:
  checks: >-
    The release, the quota and the member list that etcd runs with must be those of the manifest.
  why: >-
    A member takes on the manifest whenever it next restarts, when nobody may be watching.
  fix: >-
    Restart the members one at a time, or correct the manifest.
certificate-expiring:
  checks: >-
    A certificate that a member serves to clients or peers must have 30 days left. It only warns until the certificate has
    expired.
  why: >-
    Once it has expired, every new connection fails.
  fix: >-
    Replace its files. etcd reads them for each new connection.
claim-terminating:
  checks: >-
    A member's claim must not have been deleted.
  why: >-
    Kubernetes keeps a deleted claim only for as long as its pod exists. The next pod gets an empty volume.
  fix: >-
    Take a snapshot. To keep the data, set the volume's `persistentVolumeReclaimPolicy` to `Retain` before the pod is replaced.
rollout-stalled:
  checks: >-
    A rollout must not be waiting for a pod that has failed, or that is not ready after 5 minutes.
  why: >-
    The other members keep the earlier template, and the cluster has one member less for as long as that lasts.
  fix: >-
    Correct the template or roll it back, and then delete that pod.
quota-below-database:
  checks: >-
    A new quota must be above the size that every database has now.
  why: >-
    The first write after a restart raises NOSPACE for the whole cluster, and going back does not clear the alarm.
  fix: >-
    Keep a higher quota, or compact and defragment first.
upgrade-unhealthy:
  checks: >-
    A change to a later release needs every member up and no alarm. It only warns if the change may be the repair, as after a
    stuck rollout.
  why: >-
    An upgrade restarts each member in turn, so it costs the quorum if one is down already.
  fix: >-
    Repair what `audit` reports, and then upgrade.

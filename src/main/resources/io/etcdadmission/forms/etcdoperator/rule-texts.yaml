# What each rule checks, why that matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
name-long:
  checks: >-
    The cluster's name should have at most 52 characters.
  why: >-
    A StatefulSet labels its pods with its name and a hash. If that label is over 63 characters, it creates no pods. The
    length of the hash varies, so this is only a warning.
  fix: >-
    Choose a shorter name.
tls-not-served:
  checks: >-
    `spec.tls` should not be relied on for encryption.
  why: >-
    Up to v0.2, etcd-operator issues certificates, but its pods do not mount them and serve plain HTTP.
  fix: >-
    Limit who can reach the pods with a NetworkPolicy.
tls-not-issued:
  checks: >-
    The settings under `spec.tls` should let etcd-operator issue its certificates. The provider should be `auto` or
    `cert-manager`, and the validity should be in hours, minutes or seconds. With `auto` it should be at least a year.
  why: >-
    The pods have volumes for the certificates, so they are not started without them. This is only a warning, because
    someone may create the Secrets by hand.
  fix: >-
    Correct the provider or its settings. For one year, write `8760h` and not `365d`.
change-dormant:
  checks: >-
    A change to the version, registry, options, pod template or TLS does not reach the pods by itself.
  why: >-
    etcd-operator rewrites its StatefulSet [only when it adds or removes a
    member](workloads.md#changes-wait-for-a-resize). The change then restarts every member, perhaps months after it
    was made.
  fix: >-
    If the cluster has a volume, you can apply the change now by making it in the StatefulSet too. Without a volume,
    keep the stored value, because restarting the members loses their data.
resize-unsafe:
  checks: >-
    A running cluster must not be resized while its stored options would stop etcd.
  why: >-
    Those options have not reached the pods yet. The resize would give them to every member.
  fix: >-
    Correct the options in the same change.

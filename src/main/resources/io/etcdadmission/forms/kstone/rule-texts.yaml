# What each rule checks, why that matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
cluster-domain-format:
  checks: >-
    The `cluster-domain` annotation must be empty or a DNS name. Capitals and a final dot are allowed.
  why: >-
    The domain is part of every peer URL, so with an invalid one the members cannot find each other.
  fix: >-
    Write your Kubernetes cluster's DNS domain, such as `cluster.local`, or remove the annotation.
cluster-domain-immutable:
  checks: >-
    A valid cluster domain must not change. Its case and a final dot may change, except while the cluster shrinks.
  why: >-
    The members' peer URLs and certificates keep the old domain, so they would no longer match.
  fix: >-
    Keep the stored value. To use another domain, create a new cluster.
control-paused:
  checks: >-
    The `control-paused` label should be `true` or `false`, and the spec should not change while the cluster is paused.
  why: >-
    Any other value does not pause the operator. While the operator is paused, it applies no change.
  fix: >-
    Write `true` or `false`. Remove the label when you want the operator to apply your changes.
provider-unknown:
  checks: >-
    `spec.provider` should be `TApp`.
  why: >-
    The operator ignores this field, so another value does not do what it suggests.
  fix: >-
    Write `TApp`, or remove the field.
scale-up:
  checks: >-
    A cluster with one voter should not get its second voter directly.
  why: >-
    As soon as the second voter is added, writes need both. They stop until the new pod runs, and permanently if it
    cannot be scheduled.
  fix: >-
    Add the new member as a learner, and promote it once it has caught up.
learner-count:
  checks: >-
    A cluster may have at most one learner.
  why: >-
    etcd allows only one learner at a time by default, and kstone's own webhook refuses more.
  fix: >-
    Add learners one after the other.
learner-index:
  checks: >-
    A learner must be written as a member's number: a plain decimal that is below the size.
  why: >-
    The operator compares the entry as text, so a member written as `01` or `+1` would join as a voter.
  fix: >-
    Write the number without a sign or leading zeros, such as `"2"`.
learner-is-voter:
  checks: >-
    A member that already votes must not be named as a learner. Any stored role other than Learner counts as voting.
  why: >-
    etcd cannot turn a voter back into a learner.
  fix: >-
    Take the member out of `spec.learners`.
learner-seed:
  checks: >-
    Member 0 must not be the learner.
  why: >-
    Member 0 starts the cluster. As a learner it would be left out of the Service, and the cluster would never grow.
  fix: >-
    Name a later member, or remove the list.
learner-swap:
  checks: >-
    A new learner must not be named while the spec or the status still has another.
  why: >-
    The operator promotes a learner only when the list is empty, and etcd allows one learner at a time.
  fix: >-
    Empty `spec.learners`, wait until the learner is promoted, and then add the next one.
learner-unsupported:
  checks: >-
    A learner needs members that run etcd 3.4 or later, and a `max-learners` above 0.
  why: >-
    Otherwise etcd cannot add the member as a learner.
  fix: >-
    Remove the learner, or first run a release and settings that support one.
client-port-range:
  checks: >-
    The client port must be between 1 and 65535, and must not be 2380.
  why: >-
    etcd cannot listen on a port outside that range, and the members use 2380 to talk to each other.
  fix: >-
    Use 2379, or another free port.
client-port-immutable:
  checks: >-
    A valid client port must not change.
  why: >-
    The readiness probe would stay on the old port, so the pods would never become ready.
  fix: >-
    Keep the stored port. Offer another port with a Service of your own.
load-balancer-provider:
  checks: >-
    The `loadbalancer-provider-name` annotation must be empty or `tke`, which is Tencent Kubernetes Engine.
  why: >-
    The operator stops working on a cluster that names any other provider.
  fix: >-
    Write `tke`, or remove the annotation.
load-balancer-plaintext:
  checks: >-
    A cluster behind a load balancer should have server TLS.
  why: >-
    Without it, etcd is offered unencrypted outside the Kubernetes cluster.
  fix: >-
    Create the cluster with TLS, or remove the load balancer.
image-not-rolled-out:
  checks: >-
    A new version or repository needs a step by hand before the members run it.
  why: >-
    kstone's operator never changes the image that it created a cluster with.
  fix: >-
    Take a snapshot, and [give the members the new image yourself](kstone.md#changes-that-never-arrive), one at a time.
    Without a volume that would lose their data, so move it to a new cluster instead.
init-image-empty:
  checks: >-
    The `init-image` annotation, which replaces the image of the pods' init container, must not be empty, or have spaces
    around its value.
  why: >-
    Kubernetes refuses a pod with such an image.
  fix: >-
    Name an image, or remove the annotation.
tls-source-conflict:
  checks: >-
    Each of the server, peer and client certificates must be either generated or supplied, not both.
  why: >-
    Only one of the two can be used, and kstone's own webhook refuses the pair.
  fix: >-
    Switch off the generated certificate, or clear the Secret's name.
tls-client-cert-missing:
  checks: >-
    A cluster with server TLS must also have a client certificate.
  why: >-
    Without one the operator crashes, which stops it for every cluster that it manages.
  fix: >-
    Generate or supply a client certificate.
tls-mixed-sources:
  checks: >-
    The server and client certificates should both be generated, or both be supplied.
  why: >-
    Otherwise they probably have different CAs, and the operator cannot connect to the members.
  fix: >-
    Generate both, or supply both from the same CA.
tls-off:
  checks: >-
    A new cluster should have server TLS and peer TLS.
  why: >-
    Without TLS, anyone who can reach the pods can read and change the data. TLS cannot be switched on later.
  fix: >-
    Generate or supply the server, peer and client certificates when you create the cluster.
tls-san:
  checks: >-
    Extra names for the server certificate should be DNS names, and are only used when that certificate is generated.
    The cluster domain should not end in a dot.
  why: >-
    The operator writes every entry into the certificate as a DNS name, so clients cannot verify an IP address against
    it.
  fix: >-
    Use DNS names, or supply a certificate of your own.
tls-immutable:
  checks: >-
    Server TLS and peer TLS must not be switched on or off.
  why: >-
    The pods get no new mounts, the members keep their peer URLs, and existing clients are cut off.
  fix: >-
    Keep the stored setting. To change it, restore a snapshot into a new cluster.
tls-change-ignored:
  checks: >-
    A certificate's Secret or source, the CA and the extra names should not change.
  why: >-
    The pods keep the Secrets that they mounted at first, and the operator issues nothing again.
  fix: >-
    Keep the stored value, and replace the contents of the Secret that the pods already use.
secret-name:
  checks: >-
    A Secret's name must be a DNS subdomain. `credentialSecret`, which holds the operator's etcd password, must have a
    name.
  why: >-
    A Secret with an invalid name cannot exist, so the operator cannot find it.
  fix: >-
    Name a Secret that exists, with lower-case letters, digits, dashes and dots.
credential-namespace:
  checks: >-
    The credential secret must be in the cluster's own namespace.
  why: >-
    The operator reads that Secret with its cluster-admin rights and sends it to etcd. With an image of their own, the
    object's author could therefore steal a Secret from any namespace.
  fix: >-
    Put the Secret in the cluster's namespace.
secret-missing:
  checks: >-
    Every Secret that the cluster names must exist.
  why: >-
    The pods cannot mount a missing Secret, and the operator stops working on the cluster.
  fix: >-
    Create the Secret.
secret-invalid:
  checks: >-
    An `externalCASecret` must have a PEM certificate in `ca.pem`, and a PKCS #1 RSA key in `ca-key.pem`.
  why: >-
    With anything else the operator crashes, or creates no pod.
  fix: >-
    Store the CA under those two keys, and convert its key to PKCS #1.
storage-shared:
  checks: >-
    A cluster with more than one member must not set `volumeName`.
  why: >-
    Every member's claim would ask for that one volume, and only one can have it.
  fix: >-
    Choose the volumes by `storageClassName` or by a selector.
rollout-stuck:
  checks: >-
    Some changes do not finish by themselves. That happens when a pod is stopped, when the cluster is still growing, or
    when it cannot take a write.
  why: >-
    kstone's operator waits for a healthy cluster before it goes on, so the change that would repair it never arrives.
  fix: >-
    Take [the step by hand](kstone.md#changes-that-need-a-step-by-hand) that the finding names.
change-ignored:
  checks: >-
    Pod labels, pod annotations and the init image should not change. This rule also warns when a cluster domain is
    corrected or spelt differently, and when a new learner may already have joined as a voter.
  why: >-
    kstone's operator [never applies these changes](kstone.md#changes-that-never-arrive), so the object would no longer
    describe the cluster.
  fix: >-
    Keep the stored value, or create a new cluster.
template-ignored:
  checks: >-
    The pod template should not have `topologySpreadConstraints`, or another field that is [newer than kstone's
    operator](kstone.md#changes-that-never-arrive).
  why: >-
    The operator drops such a field, so it never reaches a pod.
  fix: >-
    Remove the field. To spread the members, use `podAntiAffinity`.
affinity-ineffective:
  checks: >-
    Pod anti-affinity should have a term that selects the cluster's own members.
  why: >-
    Otherwise it does not keep the members on different nodes, and the loss of one node can stop the cluster.
  fix: >-
    Add a term that selects the label that the finding names.
resources-invalid:
  checks: >-
    The resources must be valid in a Pod. A request must not be above its limit, an amount must not be negative, and the
    name must be one that Kubernetes knows.
  why: >-
    The API server would refuse the pods.
  fix: >-
    Correct the amount or the name.
reserved-label:
  checks: >-
    The pod template should not set the operator's `cluster-name` or `voting-member` label.
  why: >-
    The operator overwrites both, so your value has no effect.
  fix: >-
    Remove the label.

# Why each rule matters and what to do about it, in Markdown. `rules ID` and docs/rules.md show these texts.
cluster-domain-format:
  why: >-
    The domain is part of every peer URL, so with an invalid one the members cannot find each other.
  fix: >-
    Write your Kubernetes cluster's DNS domain, such as `cluster.local`, or remove the annotation.
cluster-domain-immutable:
  why: >-
    The members' peer URLs and certificates keep the old domain, so they would no longer match.
  fix: >-
    Keep the stored value. To use another domain, create a new cluster.
control-paused:
  why: >-
    Any other value does not pause the operator. While the operator is paused, it applies no change.
  fix: >-
    Write `true` or `false`. Remove the label when you want the operator to apply your changes.
provider-unknown:
  why: >-
    The operator ignores this field, so another value does not do what it suggests.
  fix: >-
    Write `TApp`, or remove the field.
scale-up:
  why: >-
    As soon as the second voter is added, writes need both. They stop until the new pod runs, and permanently if it
    cannot be scheduled.
  fix: >-
    Add the new member as a learner, and promote it once it has caught up.
learner-count:
  why: >-
    etcd allows only one learner at a time by default, and kstone's own webhook refuses more.
  fix: >-
    Add learners one after the other.
learner-index:
  why: >-
    The operator compares the entry as text, so a member written as `01` or `+1` would join as a voter.
  fix: >-
    Write the number without a sign or leading zeros, such as `"2"`.
learner-is-voter:
  why: >-
    etcd cannot turn a voter back into a learner.
  fix: >-
    Take the member out of `spec.learners`.
learner-seed:
  why: >-
    Member 0 starts the cluster. As a learner it would be left out of the Service, and the cluster would never grow.
  fix: >-
    Name a later member, or remove the list.
learner-swap:
  why: >-
    The operator promotes a learner only when the list is empty, and etcd allows one learner at a time.
  fix: >-
    Empty `spec.learners`, wait until the learner is promoted, and then add the next one.
learner-unsupported:
  why: >-
    Otherwise etcd cannot add the member as a learner.
  fix: >-
    Remove the learner, or first run a release and settings that support one.
client-port-range:
  why: >-
    etcd cannot listen on a port outside that range, and the members use 2380 to talk to each other.
  fix: >-
    Use 2379, or another free port.
client-port-immutable:
  why: >-
    The readiness probe would stay on the old port, so the pods would never become ready.
  fix: >-
    Keep the stored port. Offer another port with a Service of your own.
load-balancer-provider:
  why: >-
    The operator stops working on a cluster that names any other provider.
  fix: >-
    Write `tke`, or remove the annotation.
load-balancer-plaintext:
  why: >-
    Without it, etcd is offered unencrypted outside the Kubernetes cluster.
  fix: >-
    Create the cluster with TLS, or remove the load balancer.
image-not-rolled-out:
  why: >-
    kstone's operator never changes the image that it created a cluster with.
  fix: >-
    Take a snapshot, and [give the members the new image yourself](kstone.md#changes-that-never-arrive), one at a time.
    Without a volume that would lose their data, so move it to a new cluster instead.
init-image-empty:
  why: >-
    Kubernetes refuses a pod with such an image.
  fix: >-
    Name an image, or remove the annotation.
tls-source-conflict:
  why: >-
    Only one of the two can be used, and kstone's own webhook refuses the pair.
  fix: >-
    Switch off the generated certificate, or clear the Secret's name.
tls-client-cert-missing:
  why: >-
    Without one the operator crashes, which stops it for every cluster that it manages.
  fix: >-
    Generate or supply a client certificate.
tls-mixed-sources:
  why: >-
    Otherwise they probably have different CAs, and the operator cannot connect to the members.
  fix: >-
    Generate both, or supply both from the same CA.
tls-off:
  why: >-
    Without TLS, anyone who can reach the pods can read and change the data. TLS cannot be switched on later.
  fix: >-
    Generate or supply the server, peer and client certificates when you create the cluster.
tls-san:
  why: >-
    The operator writes every entry into the certificate as a DNS name, so clients cannot verify an IP address against
    it.
  fix: >-
    Use DNS names, or supply a certificate of your own.
tls-immutable:
  why: >-
    The pods get no new mounts, the members keep their peer URLs, and existing clients are cut off.
  fix: >-
    Keep the stored setting. To change it, restore a snapshot into a new cluster.
tls-change-ignored:
  why: >-
    The pods keep the Secrets that they mounted at first, and the operator issues nothing again.
  fix: >-
    Keep the stored value, and replace the contents of the Secret that the pods already use.
secret-name:
  why: >-
    A Secret with an invalid name cannot exist, so the operator cannot find it.
  fix: >-
    Name a Secret that exists, with lower-case letters, digits, dashes and dots.
credential-namespace:
  why: >-
    The operator reads that Secret with its cluster-admin rights and sends it to etcd. With an image of their own, the
    object's author could therefore steal a Secret from any namespace.
  fix: >-
    Put the Secret in the cluster's namespace.
secret-missing:
  why: >-
    The pods cannot mount a missing Secret, and the operator stops working on the cluster.
  fix: >-
    Create the Secret.
secret-invalid:
  why: >-
    With anything else the operator crashes, or creates no pod.
  fix: >-
    Store the CA under those two keys, and convert its key to PKCS #1.
storage-shared:
  why: >-
    Every member's claim would ask for that one volume, and only one can have it.
  fix: >-
    Choose the volumes by `storageClassName` or by a selector.
rollout-stuck:
  why: >-
    kstone's operator waits for a healthy cluster before it goes on, so the change that would repair it never arrives.
  fix: >-
    Take [the step by hand](kstone.md#changes-that-need-a-step-by-hand) that the finding names.
change-ignored:
  why: >-
    kstone's operator [never applies these changes](kstone.md#changes-that-never-arrive), so the object would no longer
    describe the cluster.
  fix: >-
    Keep the stored value, or create a new cluster.
template-ignored:
  why: >-
    The operator drops such a field, so it never reaches a pod.
  fix: >-
    Remove the field. To spread the members, use `podAntiAffinity`.
affinity-ineffective:
  why: >-
    Otherwise it does not keep the members on different nodes, and the loss of one node can stop the cluster.
  fix: >-
    Add a term that selects the label that the finding names.
resources-invalid:
  why: >-
    The API server would refuse the pods.
  fix: >-
    Correct the amount or the name.
reserved-label:
  why: >-
    The operator overwrites both, so your value has no effect.
  fix: >-
    Remove the label.

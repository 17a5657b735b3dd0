# Generated from the fixtures by RuleReferenceTest.
quorum-lost:
  failing:
    form: workload
    input: |
      # Two of three members are down
      # (an ordinary cluster)
    findings:
    - etcd has no quorum and takes no writes, as orders-0 has no leader, orders-1 is not ready (CrashLoopBackOff) and orders-2 is not ready (CrashLoopBackOff); bring the members back with their data, starting with kubectl -n prod describe pod orders-1; restore a snapshot only if a majority has lost its data [quorum-lost]
  passing:
    form: workload
    input: |
      # One of three is down
      # (an ordinary cluster)
    findings: []
alarm-raised:
  failing:
    form: workload
    input: |
      # The database is full
      # (an ordinary cluster)
    findings:
    - the alarm NOSPACE is raised, so etcd takes no writes; if your keys alone fill it, first raise quota-backend-bytes, or delete keys and audit again; then run etcdctl compact --physical 500, etcdctl defrag --cluster and etcdctl alarm disarm [alarm-raised]
  passing:
    form: workload
    input: |
      # No alarm is raised
      # (an ordinary cluster)
    findings: []
cluster-split:
  failing:
    form: workload
    input: |
      # One member has founded a cluster of its own
      # (an ordinary cluster)
    findings:
    - 'the members are not one cluster, so clients see different data: orders-0 is in the cluster 5e1f0a77b3c94d02 with 3 listed, orders-1 is in the cluster cdf818194e3a8c32 with 3 listed and orders-2 is in the cluster cdf818194e3a8c32 with 3 listed; stop the clients, take a snapshot of each part, and keep the part with the right data; add each other member to it with etcdctl member add and an empty data folder, after etcdctl member remove if it is still listed there [cluster-split]'
  passing:
    form: workload
    input: |
      # All are in one cluster
      # (an ordinary cluster)
    findings: []
member-down:
  failing:
    form: workload
    input: |
      # One of three members is down
      # (an ordinary cluster)
    findings:
    - orders-2 is not ready (CrashLoopBackOff), so no other member may fail; repair that before you restart or change anything else, starting with kubectl -n prod describe pod orders-2; if a member is gone for good, use etcdctl member remove [member-down]
  passing:
    form: workload
    input: |
      # All members are up
      # (an ordinary cluster)
    findings: []
rollout-stalled:
  failing:
    form: workload
    input: |
      # The first new pod keeps crashing
      # (an ordinary cluster)
    findings:
    - the rollout has not reached every pod, and waits for orders-2, which is not ready (CrashLoopBackOff); correct the template or roll it back, and then delete that pod, as the controller may not replace one that is not ready [rollout-stalled]
  passing:
    form: workload
    input: |
      # The first new pod has just started
      # (an ordinary cluster)
    findings: []
claim-terminating:
  failing:
    form: workload
    input: |
      # One member's claim has been deleted
      # (an ordinary cluster)
    findings:
    - the claim data-orders-1 has been deleted, so orders-1 loses its data when its pod is next replaced; take a snapshot now, and set persistentVolumeReclaimPolicy to Retain on the claim's volume to keep the data [claim-terminating]
  passing:
    form: workload
    input: |
      # No claim has been deleted
      # (an ordinary cluster)
    findings: []
quota-near:
  failing:
    form: workload
    input: |
      # The database has 1,800 MiB, of which 300 are in use
      # (an ordinary cluster)
    findings:
    - the database of orders-1 fills 87% of its quota of 2 GiB, and etcd stops taking writes when it is full; run etcdctl defrag on one member at a time, which frees about 1.5 GiB [quota-near]
  passing:
    form: workload
    input: |
      # The database has 1,638 MiB
      # (an ordinary cluster)
    findings: []
certificate-expiring:
  failing:
    form: workload
    input: |
      # A certificate expired yesterday
      # (an ordinary cluster)
    findings:
    - the certificate on port 2379 of orders-0 expired at 2029-12-31T00:00:00Z; replace its files with a renewed one, which etcd reads without a restart [certificate-expiring]
  passing:
    form: workload
    input: |
      # The certificates have 31 days left
      # (an ordinary cluster)
    findings: []
settings-drift:
  failing:
    form: workload
    input: |
      # One member still runs 3.5.21
      # (an ordinary cluster)
    findings:
    - orders-2 runs with etcd 3.5.21, but the manifest says 3.6.12, so the next restart changes the release; correct the manifest if that is an earlier minor release or skips one, and otherwise take a snapshot and restart them one at a time [settings-drift]
  passing:
    form: workload
    input: |
      # All run what the manifest says
      # (an ordinary cluster)
    findings: []
upgrade-unhealthy:
  failing:
    form: workload
    input: |
      # One member is down
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.5.33
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - image: quay.io/coreos/etcd:v3.6.14
    findings:
    - 'spec.template.spec.containers[0].image: an upgrade restarts every member, but orders-2 is not ready (CrashLoopBackOff); repair that first; etcd-admission audit says how [upgrade-unhealthy]'
  passing:
    form: workload
    input: |
      # All members are up
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.5.33
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - image: quay.io/coreos/etcd:v3.6.14
    findings: []
quota-below-database:
  failing:
    form: workload
    input: |
      # The database has 1,500 MiB
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - args:
              - --quota-backend-bytes=1073741824
    findings:
    - 'spec.template.spec.containers[0].args[0]: the quota of 1 GiB is below the 1.5 GiB that the database of orders-0 has now, so etcd would stop taking writes; keep a higher quota, or first shrink the database with etcdctl compact and etcdctl defrag [quota-below-database]'
  passing:
    form: workload
    input: |
      # The database has 300 MiB
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - args:
              - --quota-backend-bytes=1073741824
    findings: []
field-type:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --snapshot-count
              - 10000
    findings:
    - 'spec.template.spec.containers[0].args[1]: expected a string but found the number 10000; put it in quotes [field-type]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --snapshot-count
              - '10000'
    findings: []
field-unknown:
  failing:
    form: etcd-operator
    input: |
      spec:
        etcdOption:
        - --log-level=warn
    findings:
    - 'spec.etcdOption: there is no such field; write etcdOptions [field-unknown]'
  passing:
    form: etcd-operator
    input: |
      spec:
        etcdOptions:
        - --log-level=warn
    findings: []
name-format:
  failing:
    form: kstone
    input: |
      metadata:
        name: orders.eu
    findings:
    - 'metadata.name: "orders.eu" cannot start the name of a Service; use a-z, 0-9 and ''-'', starting with a letter and ending with a letter or digit [name-format]'
  passing:
    form: kstone
    input: |
      metadata:
        name: orders-v2
    findings: []
name-long:
  failing:
    form: etcd-operator
    input: |
      # This name has 53 characters
      metadata:
        name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    findings:
    - 'metadata.name: a name of 53 characters is usually too long for the StatefulSet to label its pods, and it then creates none; use at most 52 characters [name-long]'
  passing:
    form: etcd-operator
    input: |
      # This name has 52 characters
      metadata:
        name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    findings: []
cluster-domain-format:
  failing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/cluster-domain: .cluster.local
    findings:
    - 'metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: ".cluster.local" is not a DNS subdomain; use up to 253 of a-z, 0-9, ''-'' and ''.'', with a letter or digit at each end and dot [cluster-domain-format]'
  passing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/cluster-domain: k8s.example
    findings: []
cluster-domain-immutable:
  failing:
    form: kstone
    input: |
      # Before
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/cluster-domain: cluster.local
      # The change
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/cluster-domain: corp.example
    findings:
    - 'metadata.annotations[etcdcluster.etcd.tkestack.io/cluster-domain]: the domain changes to "corp.example", but peer URLs and certificates hold the old one; keep "cluster.local" [cluster-domain-immutable]'
  passing:
    form: kstone
    input: |
      # Before
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/cluster-domain: cluster..local
      # The change
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/cluster-domain: cluster.local
    findings: []
control-paused:
  failing:
    form: kstone
    input: |
      metadata:
        labels:
          etcdcluster.etcd.tkestack.io/control-paused: 'True'
    findings:
    - 'metadata.labels[etcdcluster.etcd.tkestack.io/control-paused]: "True" does not pause the operator; write true or false [control-paused]'
  passing:
    form: kstone
    input: |
      metadata:
        labels:
          etcdcluster.etcd.tkestack.io/control-paused: 'false'
    findings: []
provider-unknown:
  failing:
    form: kstone
    input: |
      spec:
        provider: StatefulSet
    findings:
    - 'spec.provider: "StatefulSet" is ignored, as the operator has one provider; write TApp [provider-unknown]'
  passing:
    form: kstone
    input: |
      spec:
        provider: TApp
    findings: []
delete-protected:
  failing:
    form: workload
    input: |
      # This cluster is deleted
      metadata:
        labels:
          admission.etcd.tkestack.io/protected: 'true'
    findings:
    - 'metadata.labels[admission.etcd.tkestack.io/protected]: this label protects the cluster from deletion; if you do mean to delete it, first remove this label [delete-protected]'
  passing:
    form: workload
    input: |
      # This cluster is deleted
      # (an ordinary cluster)
    findings: []
cluster-removed:
  failing:
    form: kstone
    input: |
      # This cluster is deleted
      # (an ordinary cluster)
    findings:
    - 'metadata.name: this cluster is no longer in the manifests, so a tool that prunes will delete it, and its volumes may go with it; take a snapshot first, or put the manifest back under the same name and namespace [cluster-removed]'
  passing:
    form: kstone
    input: |
      # Before
      # (an ordinary cluster)
      # The change
      metadata:
        labels:
          team: data
    findings: []
protected-label:
  failing:
    form: kstone
    input: |
      metadata:
        labels:
          admission.etcd.tkestack.io/protected: 'True'
    findings:
    - 'metadata.labels[admission.etcd.tkestack.io/protected]: "True" does not protect the cluster from deletion; write true or false [protected-label]'
  passing:
    form: kstone
    input: |
      metadata:
        labels:
          admission.etcd.tkestack.io/protected: 'true'
    findings: []
protected-dependency:
  failing:
    form: workload
    input: |
      # Its namespace is deleted
      metadata:
        labels:
          admission.etcd.tkestack.io/protected: 'true'
    findings:
    - the data of the protected StatefulSet orders is at stake, as its claims go with the namespace; if you do mean to delete it, take a snapshot and remove the label admission.etcd.tkestack.io/protected from that object [protected-dependency]
  passing:
    form: workload
    input: |
      # Its namespace is deleted
      metadata:
        labels:
          admission.etcd.tkestack.io/protected: 'false'
    findings: []
quorum-at-stake:
  failing:
    form: workload
    input: |
      # orders-0 is evicted while orders-2 is down
      # (an ordinary cluster)
    findings:
    - the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2 [quorum-at-stake]
  passing:
    form: workload
    input: |
      # orders-0 is evicted while the others are up
      # (an ordinary cluster)
    findings: []
data-at-stake:
  failing:
    form: workload
    input: |
      # The claim of orders-0 is deleted while orders-2 is down
      # (an ordinary cluster)
    findings:
    - the data of etcd is at stake, as only 1 of its 3 members would be up to hold it where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2 [data-at-stake]
  passing:
    form: workload
    input: |
      # The claim of orders-0 is deleted while the others are up
      # (an ordinary cluster)
    findings: []
guard-limited:
  failing:
    form: workload
    input: |
      # orders-0 is evicted, and etcd has no readiness probe
      # (an ordinary cluster)
    findings:
    - etcd has no readiness probe, so the guard counts a member as up once its container has started; add a probe that asks for /readyz, or for /health before etcd 3.5.11 [guard-limited]
  passing:
    form: workload
    input: |
      # orders-0 is evicted, and etcd has a readiness probe
      # (an ordinary cluster)
    findings: []
size-range:
  failing:
    form: kstone
    input: |
      spec:
        size: 0
    findings:
    - 'spec.size: 0 is outside 1 to 7; use 3, 5 or 7 [size-range]'
  passing:
    form: kstone
    input: |
      spec:
        size: 5
    findings: []
fault-tolerance:
  failing:
    form: workload
    input: |
      spec:
        replicas: 2
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380
    findings:
    - 'spec.replicas: 2 voters survive no failure, the same as 1; run 3, 5 or 7 members, and list each in initial-cluster [fault-tolerance]'
  passing:
    form: workload
    input: |
      spec:
        replicas: 1
    findings: []
scale-up:
  failing:
    form: kstone
    input: |
      # The members run 3.5.33
      # Before
      spec:
        size: 1
      # The change
      spec:
        size: 3
    findings:
    - 'spec.size: the operator adds the second voter before its pod exists, so writes stop until that pod runs, and for good if it cannot; first go to size 2 with learners: ["1"], empty that list once the learner has caught up, and grow once it is promoted [scale-up]'
  passing:
    form: kstone
    input: |
      # The members run 3.5.33
      # Before
      spec:
        size: 1
      # The change
      spec:
        size: 2
        learners:
        - '1'
    findings: []
scale-down:
  failing:
    form: kstone
    input: |
      # Before
      spec:
        size: 5
      # The change
      spec:
        size: 3
    findings:
    - 'spec.size: going from 5 to 3 deletes the claims etcd-data-orders-etcd-3, etcd-data-orders-etcd-4; take a snapshot first, and see that the members that stay are healthy [scale-down]'
  passing:
    form: kstone
    input: |
      # Before
      spec:
        size: 3
      # The change
      spec:
        size: 5
    findings: []
replicas-membership:
  failing:
    form: workload
    input: |
      # initial-cluster lists the pods orders-0 to orders-2
      # Before
      spec:
        replicas: 3
      # The change
      spec:
        replicas: 5
    findings:
    - 'spec.replicas: initial-cluster has no member named "orders-3", so that pod would exit; add one member at a time with etcdctl member add, list it in initial-cluster, and set initial-cluster-state to existing [replicas-membership]'
  passing:
    form: workload
    input: |
      # Stopping all pods leaves the membership as it is
      # Before
      spec:
        replicas: 3
      # The change
      spec:
        replicas: 0
    findings: []
members-disagree:
  failing:
    form: workload
    input: |
      # Another of the three Deployments has the name a too
      kind: Deployment
      metadata:
        name: etcd-a
      spec:
        replicas: 1
        volumeClaimTemplates: null
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=a
              - --initial-advertise-peer-urls=http://a:2380
              - --initial-cluster=a=http://a:2380,b=http://b:2380,c=http://c:2380
    findings:
    - 'spec.template.spec.containers[0].command[1]: name has "a", and so has that of Deployment etcd-b; give each member a value of its own [members-disagree]'
  passing:
    form: workload
    input: |
      # The other two Deployments have the names b and c
      kind: Deployment
      metadata:
        name: etcd-a
      spec:
        replicas: 1
        volumeClaimTemplates: null
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=a
              - --initial-advertise-peer-urls=http://a:2380
              - --initial-cluster=a=http://a:2380,b=http://b:2380,c=http://c:2380
    findings: []
cluster-cannot-form:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - readinessProbe:
                httpGet:
                  path: /health
                  port: 2379
    findings:
    - 'spec.podManagementPolicy: with OrderedReady the second pod is made only once the first is ready, but readinessProbe passes only once there is a quorum; write Parallel [cluster-cannot-form]'
  passing:
    form: workload
    input: |
      spec:
        podManagementPolicy: Parallel
        template:
          spec:
            containers:
            - readinessProbe:
                httpGet:
                  path: /health
                  port: 2379
    findings: []
peers-change:
  failing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2390
              - --initial-advertise-peer-urls=http://$(POD).orders:2390
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
    findings:
    - 'spec.template.spec.containers[0].command[5]: the other members keep calling the peer URL "http://orders-0.orders:2380", where this member would no longer listen, so the cluster would lose its quorum; first listen on the new URL too, with a port of its own, then give each member its new URL with etcdctl member update, then advertise it, and only then drop the old one; if you have updated the members already, waive this rule or give the change an exception in the policy [peers-change]'
  passing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380,http://0.0.0.0:2390
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
    findings: []
disruption-budget:
  failing:
    form: workload
    input: |
      # The budget orders has minAvailable: 1
      # (an ordinary cluster)
    findings:
    - 'PodDisruptionBudget[orders].spec.minAvailable: this lets 2 of 3 members be evicted at once, which loses the quorum; write 2 [disruption-budget]'
  passing:
    form: workload
    input: |
      # The budget orders has minAvailable: 2
      # (an ordinary cluster)
    findings: []
scale-deletes-claims:
  failing:
    form: workload
    input: |
      # Before
      spec:
        replicas: 3
        persistentVolumeClaimRetentionPolicy:
          whenScaled: Delete
      # The change
      spec:
        replicas: 0
    findings:
    - 'spec.persistentVolumeClaimRetentionPolicy.whenScaled: this change removes every pod, and with Delete here Kubernetes then deletes every member''s claim with all its data; write Retain [scale-deletes-claims]'
  passing:
    form: workload
    input: |
      # Before
      spec:
        replicas: 3
        persistentVolumeClaimRetentionPolicy:
          whenScaled: Delete
      # The change
      spec:
        replicas: 0
        persistentVolumeClaimRetentionPolicy:
          whenScaled: Retain
    findings: []
update-refused:
  failing:
    form: workload
    input: |
      # Before
      spec:
        volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            resources:
              requests:
                storage: 20Gi
      # The change
      spec:
        volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            resources:
              requests:
                storage: 40Gi
    findings:
    - 'spec.volumeClaimTemplates[0].spec.resources.requests[storage]: Kubernetes refuses to update this field, and a forced apply would delete the workload; keep the stored value, and grow each member''s PersistentVolumeClaim itself [update-refused]'
  passing:
    form: workload
    input: |
      # Before
      spec:
        volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            resources:
              requests:
                storage: 20Gi
      # The change
      spec:
        podManagementPolicy: OrderedReady
        volumeClaimTemplates:
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata:
            name: data
          spec:
            volumeMode: Filesystem
            resources:
              requests:
                storage: 20480Mi
    findings: []
learner-count:
  failing:
    form: kstone
    input: |
      spec:
        size: 5
        learners:
        - '3'
        - '4'
    findings:
    - 'spec.learners: 2 learners are named, but the operator supports one; keep one, and add the next after it is promoted [learner-count]'
  passing:
    form: kstone
    input: |
      spec:
        size: 4
        learners:
        - '3'
    findings: []
learner-index:
  failing:
    form: kstone
    input: |
      spec:
        learners:
        - '+1'
    findings:
    - 'spec.learners: "+1" is not a member index written as a plain decimal; write "1" [learner-index]'
  passing:
    form: kstone
    input: |
      spec:
        learners:
        - '2'
    findings: []
learner-is-voter:
  failing:
    form: kstone
    input: |
      # Before
      status:
        members:
        - name: orders-etcd-2
          role: Follower
      # The change
      spec:
        learners:
        - '2'
    findings:
    - 'spec.learners: member "orders-etcd-2" already votes and cannot become a learner; remove "2", or raise size and name the new member [learner-is-voter]'
  passing:
    form: kstone
    input: |
      # Before
      spec:
        size: 3
      status:
        members:
        - name: orders-etcd-2
          role: Follower
      # The change
      spec:
        size: 4
        learners:
        - '3'
    findings: []
learner-seed:
  failing:
    form: kstone
    input: |
      spec:
        learners:
        - '0'
    findings:
    - 'spec.learners: member "0" starts the cluster, so it cannot be a learner; take "0" out of the list [learner-seed]'
  passing:
    form: kstone
    input: |
      spec:
        learners:
        - '2'
    findings: []
learner-swap:
  failing:
    form: kstone
    input: |
      # Before
      spec:
        size: 4
        learners:
        - '3'
      # The change
      spec:
        size: 5
        learners:
        - '4'
    findings:
    - 'spec.learners: "4" replaces "3", which would stay a learner; first empty the list, and wait until member 3 is promoted [learner-swap]'
  passing:
    form: kstone
    input: |
      # Before
      spec:
        learners:
        - '3'
        size: 4
      # The change
      spec:
        learners: []
    findings: []
learner-unsupported:
  failing:
    form: kstone
    input: |
      spec:
        version: 3.3.27
        learners:
        - '2'
    findings:
    - 'spec.learners: etcd 3.3.27 has no learners; remove the list, or first run 3.4 or later [learner-unsupported]'
  passing:
    form: kstone
    input: |
      spec:
        version: 3.4.0
        learners:
        - '2'
    findings: []
client-port-range:
  failing:
    form: kstone
    input: |
      spec:
        clientPort: 2380
    findings:
    - 'spec.clientPort: 2380 is the peer port; use another, or remove it for 2379 [client-port-range]'
  passing:
    form: kstone
    input: |
      spec:
        clientPort: 2379
    findings: []
client-port-immutable:
  failing:
    form: kstone
    input: |
      # Before
      spec:
        clientPort: 2379
      # The change
      spec:
        clientPort: 2479
    findings:
    - 'spec.clientPort: etcd would move to port 2479, but the readiness probe would not; keep 2379, and offer the other port through a Service of your own [client-port-immutable]'
  passing:
    form: kstone
    input: |
      # Before
      spec:
        clientPort: 70000
      # The change
      spec:
        clientPort: 2379
    findings: []
load-balancer-provider:
  failing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: aws
    findings:
    - 'metadata.annotations[etcdcluster.etcd.tkestack.io/loadbalancer-provider-name]: the operator has no provider "aws", and would stop managing this cluster; write tke, or remove the annotation [load-balancer-provider]'
  passing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: tke
    findings: []
load-balancer-plaintext:
  failing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: tke
      spec:
        secure: null
    findings:
    - 'metadata.annotations[etcdcluster.etcd.tkestack.io/loadbalancer-provider-name]: a load balancer would offer etcd unencrypted outside the cluster; remove the annotation, or create a new cluster with server TLS [load-balancer-plaintext]'
  passing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/loadbalancer-provider-name: tke
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
    findings: []
version-format:
  failing:
    form: kstone
    input: |
      spec:
        version: '3.5'
    findings:
    - 'spec.version: "3.5" is not a semantic version; write major.minor.patch with no leading zeros, such as 3.5.35 [version-format]'
  passing:
    form: kstone
    input: |
      spec:
        version: 3.6.14
    findings: []
version-unsupported:
  failing:
    form: kstone
    input: |
      spec:
        version: 2.3.8
    findings:
    - 'spec.version: 2.3.8 is not etcd 3; use a release such as 3.5.35 [version-unsupported]'
  passing:
    form: kstone
    input: |
      spec:
        version: 3.5.33
    findings: []
version-tag:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - image: quay.io/coreos/etcd:3.6.12
    findings:
    - 'spec.template.spec.containers[0].image: every tag in this repository starts with v, so "3.6.12" cannot be pulled; write v3.6.12 [version-tag]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - image: registry.k8s.io/etcd:3.6.8-0
    findings: []
version-advisory:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - image: registry.k8s.io/etcd:3.5.1-0
    findings:
    - 'spec.template.spec.containers[0].image: 3.5.1-0 can lose committed writes on a member that is killed under load; use 3.5.35 or later [version-advisory]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - image: example.com/gateway:v3.4.0
    findings: []
version-downgrade:
  failing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - image: quay.io/coreos/etcd:v3.5.33
    findings:
    - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release; stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver [version-downgrade]'
  passing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - image: quay.io/coreos/etcd:v3.6.11
    findings: []
version-skip:
  failing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.5.35
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - image: quay.io/coreos/etcd:v3.7.3
    findings:
    - 'spec.template.spec.containers[0].image: 3.7.3 is more than one minor above 3.5.35, which the members run; first bring every member to 3.6.16 [version-skip]'
  passing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:latest
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - image: quay.io/coreos/etcd:v3.7.1
    findings: []
upgrade-prerequisite:
  failing:
    form: etcd-operator
    input: |
      # Before
      spec:
        version: v3.5.21
      # The change
      spec:
        version: v3.6.12
    findings:
    - 'spec.version: the members run 3.5.21, but an upgrade to 3.6 should start from 3.5.32 or later; first bring every member to 3.5.35 [upgrade-prerequisite]'
  passing:
    form: etcd-operator
    input: |
      # Before
      spec:
        version: v3.5.33
      # The change
      spec:
        version: v3.6.12
    findings: []
image-not-rolled-out:
  failing:
    form: kstone
    input: |
      # Before
      spec:
        version: 3.5.30
      # The change
      spec:
        version: 3.5.33
    findings:
    - 'spec.version: the operator never changes the image, not even for a new member; take a snapshot, then set the image in the TApp orders-etcd for one member at a time [image-not-rolled-out]'
  passing:
    form: kstone
    input: |
      # Before
      spec:
        version: 3.5.33
        size: 3
      # The change
      spec:
        version: 3.5.33
        size: 5
    findings: []
repository-format:
  failing:
    form: kstone
    input: |
      spec:
        repository: mirror.example:5000/etcd:v3.5.9
    findings:
    - 'spec.repository: "mirror.example:5000/etcd:v3.5.9" must be an image name without a tag; write "mirror.example:5000/etcd" [repository-format]'
  passing:
    form: kstone
    input: |
      spec:
        repository: mirror.example:5000/etcd
    findings: []
repository-allowed:
  failing:
    form: workload
    input: |
      # The policy allows mirror.example/*
      # (an ordinary cluster)
    findings:
    - 'spec.template.spec.containers[0].image: "quay.io/coreos/etcd" is not an allowed repository; use one that matches "mirror.example/*" [repository-allowed]'
  passing:
    form: workload
    input: |
      # The policy allows mirror.example:5000/*
      spec:
        template:
          spec:
            containers:
            - image: mirror.example:5000/etcd:v3.6.12
    findings: []
init-image-empty:
  failing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/init-image: ''
    findings:
    - 'metadata.annotations[etcdcluster.etcd.tkestack.io/init-image]: Kubernetes refuses a pod with the image ""; name an image with no space around it, or remove the annotation [init-image-empty]'
  passing:
    form: kstone
    input: |
      metadata:
        annotations:
          etcdcluster.etcd.tkestack.io/init-image: busybox
    findings: []
tls-source-conflict:
  failing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
            externalCerts:
              serverSecret: server
    findings:
    - 'spec.secure.tls.autoTLSCert.autoGenerateServerCert: the server certificate is both generated and supplied in Secret "server"; set this to false, or clear externalCerts.serverSecret [tls-source-conflict]'
  passing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: false
            externalCerts:
              serverSecret: server
    findings: []
tls-client-cert-missing:
  failing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
              autoGenerateClientCert: false
    findings:
    - 'spec.secure.tls.autoTLSCert.autoGenerateClientCert: server TLS without a client certificate crashes the operator, for every cluster; set this to true [tls-client-cert-missing]'
  passing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
              autoGenerateClientCert: true
    findings: []
tls-mixed-sources:
  failing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
              autoGenerateClientCert: false
            externalCerts:
              clientSecret: client
    findings:
    - 'spec.secure.tls.externalCerts.clientSecret: the client certificate is supplied and the server''s is not, so their CAs probably differ; generate both or supply both, unless one CA signs them [tls-mixed-sources]'
  passing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
              autoGenerateClientCert: true
    findings: []
tls-off:
  failing:
    form: kstone
    input: |
      spec:
        secure: null
    findings:
    - 'spec.secure.tls: client and peer traffic is not encrypted; generate or supply all three certificates now, as TLS cannot be switched on later [tls-off]'
  passing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
              autoGeneratePeerCert: true
              autoGenerateClientCert: true
    findings: []
tls-not-served:
  failing:
    form: etcd-operator
    input: |
      spec:
        tls:
          provider: auto
    findings:
    - 'spec.tls: up to v0.2 the operator issues certificates, but its pods do not mount them and serve plain http; do not rely on this field for encryption, and limit who can reach the pods with a NetworkPolicy [tls-not-served]'
  passing:
    form: etcd-operator
    input: |
      spec:
        tls: null
    findings: []
tls-not-issued:
  failing:
    form: etcd-operator
    input: |
      spec:
        tls:
          provider: auto
          providerCfg:
            autoCfg:
              validityDuration: 365d
    findings:
    - 'spec.tls.providerCfg.autoCfg.validityDuration: "365d" is not a duration in hours, minutes or seconds, so the operator cannot issue the certificates, and creates no pod without them; write 8760h [tls-not-issued]'
  passing:
    form: etcd-operator
    input: |
      spec:
        tls:
          provider: auto
          providerCfg:
            autoCfg:
              validityDuration: 8760h
    findings: []
tls-san:
  failing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              extraServerCertSANs:
              - 10.0.0.1
              - fd00::1
              - https://etcd.example
    findings:
    - 'spec.secure.tls.autoTLSCert.extraServerCertSANs[0]: "10.0.0.1" would be written as a DNS name, which no IP address matches; have clients use a name, and list that [tls-san]'
    - 'spec.secure.tls.autoTLSCert.extraServerCertSANs[1]: "fd00::1" would be written as a DNS name, which no IP address matches; have clients use a name, and list that [tls-san]'
    - 'spec.secure.tls.autoTLSCert.extraServerCertSANs[2]: "https://etcd.example" is not a DNS name; write one host name, with no scheme or port [tls-san]'
  passing:
    form: kstone
    input: |
      spec:
        secure:
          tls:
            autoTLSCert:
              extraServerCertSANs:
              - etcd.example
              - '*.Etcd.example'
              - localhost
    findings: []
tls-immutable:
  failing:
    form: kstone
    input: |
      # Before
      spec:
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
              autoGeneratePeerCert: true
              autoGenerateClientCert: true
      # The change
      spec:
        secure: null
    findings:
    - 'spec.secure.tls.autoTLSCert.autoGenerateServerCert: switching server TLS off cuts off every client that uses https, and calls fail while the pods roll; keep the stored value, or create a new cluster and move the data there [tls-immutable]'
    - 'spec.secure.tls.autoTLSCert.autoGeneratePeerCert: peer TLS cannot be switched off after creation, as the members would go on calling each other with https; keep the stored value, or create a new cluster and move the data there [tls-immutable]'
  passing:
    form: kstone
    input: |
      # Before
      spec:
        size: 3
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
      # The change
      spec:
        size: 5
        secure:
          tls:
            autoTLSCert:
              autoGenerateServerCert: true
    findings: []
tls-change-ignored:
  failing:
    form: kstone
    input: |
      # Before
      spec:
        secure:
          tls:
            autoTLSCert:
              externalCASecret: ca
      # The change
      spec:
        secure:
          tls:
            autoTLSCert:
              externalCASecret: new-ca
    findings:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: the operator does not reissue a certificate that exists; replace the contents of the generated Secrets yourself [tls-change-ignored]'
  passing:
    form: kstone
    input: |
      # Before
      spec:
        size: 3
        secure:
          tls:
            autoTLSCert:
              externalCASecret: ca
      # The change
      spec:
        size: 5
        secure:
          tls:
            autoTLSCert:
              externalCASecret: ca
    findings: []
secret-name:
  failing:
    form: kstone
    input: |
      spec:
        secure:
          auth:
            credentialSecret:
              name: Root_User
    findings:
    - 'spec.secure.auth.credentialSecret.name: "Root_User" is not a DNS subdomain; write "root-user" [secret-name]'
  passing:
    form: kstone
    input: |
      spec:
        secure:
          auth:
            credentialSecret:
              name: root-user
    findings: []
credential-namespace:
  failing:
    form: kstone
    input: |
      spec:
        secure:
          auth:
            credentialSecret:
              name: root
              namespace: kube-system
    findings:
    - 'spec.secure.auth.credentialSecret.namespace: the operator would send credentials from "kube-system" to a cluster outside that namespace; put the Secret beside the cluster, and remove this field [credential-namespace]'
  passing:
    form: kstone
    input: |
      spec:
        secure:
          auth:
            credentialSecret:
              name: root
              namespace: prod
    findings: []
secret-missing:
  failing:
    form: kstone
    input: |
      # The Secret ca does not exist
      spec:
        secure:
          tls:
            autoTLSCert:
              externalCASecret: ca
    findings:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: Secret "ca" in namespace "prod" does not exist; create it, or name one that exists [secret-missing]'
  passing:
    form: kstone
    input: |
      # The Secret ca exists
      spec:
        secure:
          tls:
            autoTLSCert:
              externalCASecret: ca
    findings: []
secret-invalid:
  failing:
    form: kstone
    input: |
      # The Secret has a PKCS #8 key in ca-key.pem
      spec:
        secure:
          tls:
            autoTLSCert:
              externalCASecret: ca
    findings:
    - 'spec.secure.tls.autoTLSCert.externalCASecret: Secret "ca" in namespace "prod" has no PKCS #1 RSA key in ca-key.pem, so the operator cannot issue certificates, and never creates the pods that need one; convert the CA''s key with openssl rsa -traditional, or use a CA that has an RSA key [secret-invalid]'
  passing:
    form: kstone
    input: |
      # The Secret has a certificate in ca.pem and a PKCS #1 key in ca-key.pem
      spec:
        secure:
          tls:
            autoTLSCert:
              externalCASecret: ca
    findings: []
storage-immutable:
  failing:
    form: etcd-operator
    input: |
      # Before
      spec:
        storageSpec:
          volumeSizeRequest: 20Gi
      # The change
      spec:
        storageSpec:
          volumeSizeRequest: 40Gi
    findings:
    - 'spec.storageSpec: Kubernetes refuses to change the volume claims of a StatefulSet, so this change would never arrive, and every later resize would fail; keep the stored value, and grow the volumes by editing each member''s PersistentVolumeClaim [storage-immutable]'
  passing:
    form: etcd-operator
    input: |
      # Before
      spec:
        storageSpec:
          volumeSizeRequest: 20Gi
      # The change
      spec:
        storageSpec:
          volumeSizeRequest: 20480Mi
    findings: []
storage-missing:
  failing:
    form: workload
    input: |
      spec:
        volumeClaimTemplates: null
        template:
          spec:
            volumes:
            - name: data
              emptyDir: {}
    findings:
    - 'spec.template.spec.containers[0].volumeMounts[0]: the data folder "/var/lib/etcd" is on the volume "data", which is lost with the pod; if the data is meant to last, put the data folder on a volume claim [storage-missing]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
    findings: []
storage-invalid:
  failing:
    form: etcd-operator
    input: |
      spec:
        storageSpec:
          volumeSizeRequest: '20'
    findings:
    - 'spec.storageSpec.volumeSizeRequest: "20" is below 1Mi, so the operator creates no StatefulSet; request a size, such as 20Gi [storage-invalid]'
  passing:
    form: etcd-operator
    input: |
      spec:
        storageSpec:
          volumeSizeRequest: 20Gi
    findings: []
storage-shared:
  failing:
    form: kstone
    input: |
      spec:
        template:
          persistentVolumeClaimSpec:
            volumeName: pv
    findings:
    - 'spec.template.persistentVolumeClaimSpec.volumeName: all 3 members would claim the one volume "pv"; choose the volumes by storageClassName or selector instead [storage-shared]'
  passing:
    form: kstone
    input: |
      spec:
        size: 1
        template:
          persistentVolumeClaimSpec:
            volumeName: pv
    findings: []
storage-small:
  failing:
    form: workload
    input: |
      spec:
        volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            resources:
              requests:
                storage: 1Gi
    findings:
    - 'spec.volumeClaimTemplates[0].spec.resources.requests[storage]: the default quota of 2 GiB, a second copy during defragmentation and 367 MiB of log need 4.4 GiB, but the volume has 1Gi; set spec.volumeClaimTemplates[0].spec.resources.requests[storage] to 5Gi, or set quota-backend-bytes to 343932928 [storage-small]'
  passing:
    form: workload
    input: |
      spec:
        volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            resources:
              requests:
                storage: 1Gi
        template:
          spec:
            containers:
            - envFrom:
              - configMapRef:
                  name: etcd
    findings: []
storage-class-missing:
  failing:
    form: etcd-operator
    input: |
      # The StorageClass fast does not exist
      spec:
        storageSpec:
          storageClassName: fast
    findings:
    - 'spec.storageSpec.storageClassName: StorageClass "fast" does not exist; create it, or a volume of that class for each new member [storage-class-missing]'
  passing:
    form: etcd-operator
    input: |
      # The StorageClass fast exists
      spec:
        storageSpec:
          storageClassName: fast
    findings: []
data-at-risk:
  failing:
    form: workload
    input: |
      spec:
        volumeClaimTemplates: null
        template:
          spec:
            volumes:
            - name: data
              persistentVolumeClaim:
                claimName: orders
    findings:
    - 'spec.template.spec.containers[0].command[2]: all 3 pods have the same data folder on the claim "orders", so one locks it and the others wait for ever; give each pod a claim from volumeClaimTemplates, or a folder with its own name in it [data-at-risk]'
  passing:
    form: workload
    input: |
      # (an ordinary cluster)
    findings: []
ephemeral-restart:
  failing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
            volumes:
            - name: data
              emptyDir: {}
      # The change
      spec:
        template:
          spec:
            containers:
            - args:
              - --log-level=warn
    findings:
    - 'spec.template.spec.containers[0].args: this change recreates the pods, and without a volume each member loses its data; keep the value that the pods run with, or create a cluster with a volume and move the data there [ephemeral-restart]'
  passing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
            volumes:
            - name: data
              emptyDir: {}
      # The change
      spec:
        template:
          spec:
            restartPolicy: Always
            dnsPolicy: ClusterFirst
            containers:
            - imagePullPolicy: IfNotPresent
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    apiVersion: v1
                    fieldPath: metadata.name
    findings: []
rollout-stuck:
  failing:
    form: kstone
    input: |
      # etcd refuses 1e4, so the first pod that got this flag has stopped
      # The members run 3.5.33
      # Before
      spec:
        template:
          extraArgs:
          - snapshot-count=1e4
      # The change
      spec:
        template:
          extraArgs:
          - snapshot-count=10000
    findings:
    - 'spec.template.extraArgs: a pod that the old settings have stopped is not replaced automatically; delete that pod by hand after this change [rollout-stuck]'
  passing:
    form: kstone
    input: |
      # The members run 3.5.33
      # Before
      spec:
        template:
          extraArgs:
          - snapshot-count=5000
      # The change
      spec:
        template:
          extraArgs:
          - snapshot-count=10000
    findings: []
change-ignored:
  failing:
    form: kstone
    input: |
      # The members run 3.5.33
      # Before
      # (an ordinary cluster)
      # The change
      spec:
        template:
          labels:
            a: b
          annotations:
            c: d
    findings:
    - 'spec.template.labels: the operator applies this field only when it creates the cluster, so not even a new pod gets the change; if you need the change, create a new cluster and move the data there [change-ignored]'
    - 'spec.template.annotations: the operator applies this field only when it creates the cluster, so not even a new pod gets the change; if you need the change, create a new cluster and move the data there [change-ignored]'
  passing:
    form: kstone
    input: |
      # This labels the EtcdCluster itself, and not its pods
      # Before
      # (an ordinary cluster)
      # The change
      metadata:
        labels:
          team: data
    findings: []
change-dormant:
  failing:
    form: etcd-operator
    input: |
      # The members run 3.6.12
      # Before
      # (an ordinary cluster)
      # The change
      spec:
        etcdOptions:
        - --log-level=warn
    findings:
    - 'spec.etcdOptions: the operator applies this change only at the next resize, which then restarts every member; to apply it now, make the same change in the StatefulSet orders [change-dormant]'
  passing:
    form: etcd-operator
    input: |
      # The members run 3.6.12
      # Before
      # (an ordinary cluster)
      # The change
      metadata:
        labels:
          team: data
    findings: []
resize-unsafe:
  failing:
    form: etcd-operator
    input: |
      # The members run 3.6.12
      # Before
      spec:
        size: 3
        etcdOptions:
        - --quota-backend-bytes=8Gi
      # The change
      spec:
        size: 5
    findings:
    - 'spec.size: a resize gives the pods the stored settings, and spec.etcdOptions[0] would stop etcd; correct that field in the same change [resize-unsafe]'
  passing:
    form: etcd-operator
    input: |
      # The members run 3.6.12
      # Before
      spec:
        size: 3
        etcdOptions:
        - --quota-backend-bytes=8Gi
      # The change
      spec:
        size: 5
        etcdOptions:
        - --quota-backend-bytes=8589934592
    findings: []
template-ignored:
  failing:
    form: kstone
    input: |
      spec:
        template:
          topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: zone
            whenUnsatisfiable: ScheduleAnyway
    findings:
    - 'spec.template.topologySpreadConstraints: these constraints never reach a pod, and they make the operator rewrite its TApp endlessly; remove them, and spread the members with podAntiAffinity [template-ignored]'
  passing:
    form: kstone
    input: |
      spec:
        template:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    etcdcluster.etcd.tkestack.io/cluster-name: orders
    findings: []
affinity-ineffective:
  failing:
    form: kstone
    input: |
      spec:
        template:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app: etcd
    findings:
    - 'spec.template.affinity.podAntiAffinity: no term selects this cluster''s own pods, so they may all share a node; add a term that selects the label etcdcluster.etcd.tkestack.io/cluster-name=orders [affinity-ineffective]'
  passing:
    form: kstone
    input: |
      spec:
        template:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    etcdcluster.etcd.tkestack.io/cluster-name: orders
    findings: []
pod-template-invalid:
  failing:
    form: etcd-operator
    input: |
      spec:
        podTemplate:
          metadata:
            labels:
              team: data platform
    findings:
    - 'spec.podTemplate.metadata.labels[team]: "data platform" is not a valid label value; use up to 63 letters, digits, ''-'', ''_'' and ''.'', starting and ending with a letter or digit [pod-template-invalid]'
  passing:
    form: etcd-operator
    input: |
      spec:
        podTemplate:
          metadata:
            labels:
              team: data-platform
    findings: []
resources-invalid:
  failing:
    form: kstone
    input: |
      spec:
        template:
          resources:
            requests:
              memory: 1Gi
            limits:
              memory: 1G
    findings:
    - 'spec.template.resources.requests[memory]: "1Gi" is above the limit of "1G"; lower the request, or raise the limit [resources-invalid]'
  passing:
    form: kstone
    input: |
      spec:
        template:
          resources:
            requests:
              memory: 1Gi
            limits:
              memory: 2Gi
    findings: []
resources-unusable:
  failing:
    form: kstone
    input: |
      spec:
        template:
          resources:
            limits:
              memory: 512m
    findings:
    - 'spec.template.resources.limits[memory]: "512m", where m means thousandths of a byte, is too little memory for etcd to start; write 512Mi [resources-unusable]'
  passing:
    form: kstone
    input: |
      spec:
        template:
          resources:
            limits:
              memory: 512Mi
    findings: []
memory-small:
  failing:
    form: kstone
    input: |
      spec:
        template:
          resources:
            limits:
              memory: 256Mi
    findings:
    - 'spec.template.resources.limits[memory]: a database near the default quota of 2 GiB can need as much memory as its size, but the limit is 256Mi; set spec.template.resources.limits[memory] to 2048Mi [memory-small]'
  passing:
    form: kstone
    input: |
      spec:
        template:
          resources:
            limits:
              memory: 2Gi
    findings: []
reserved-label:
  failing:
    form: kstone
    input: |
      spec:
        template:
          labels:
            etcdcluster.etcd.tkestack.io/cluster-name: billing
    findings:
    - 'spec.template.labels[etcdcluster.etcd.tkestack.io/cluster-name]: the operator overwrites this label; remove it [reserved-label]'
  passing:
    form: kstone
    input: |
      spec:
        template:
          labels:
            team: billing
    findings: []
settings-unread:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - image: registry.example/etcd:v3.6.12
              command:
              - /scripts/start.sh
    findings:
    - 'spec: etcd is started by a program or a file that is not in the input; run check with the ConfigMap that holds it, or make etcd itself the command [settings-unread]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - envFrom:
              - secretRef:
                  name: etcd
    findings: []
container-command:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --log-level=warn
              command: null
    findings:
    - 'spec.template.spec.containers[0].args[0]: args replaces the image''s own command, so the container would try to run this flag as a program; add command: [etcd] to the container [container-command]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --log-level=warn
              command:
              - etcd
    findings: []
bitnami-setting:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - image: bitnami/etcd:3.6.4-debian-12-r3
              command: null
              volumeMounts:
              - name: data
                mountPath: /bitnami/etcd
              env: []
    findings:
    - 'spec.template.spec.containers[0].env: Bitnami''s script exits unless it has a root password or is told to do without one; set ETCD_ROOT_PASSWORD from a Secret, or set ALLOW_NONE_AUTHENTICATION to "yes" [bitnami-setting]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - image: bitnami/etcd:3.6.4-debian-12-r3
              command: null
              volumeMounts:
              - name: data
                mountPath: /bitnami/etcd
              env:
              - name: ALLOW_NONE_AUTHENTICATION
                value: 'yes'
    findings: []
flag-syntax:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --log-level warn
    findings:
    - 'spec.template.spec.containers[0].args[0]: "--log-level warn" is not a flag, so etcd would exit; write "--log-level=warn" [flag-syntax]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - $(FLAG)
              - warn
              envFrom:
              - configMapRef:
                  name: etcd
    findings: []
flag-unknown:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --enable-v2=true
    findings:
    - 'spec.template.spec.containers[0].args[0]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API [flag-unknown]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --enable-v2=true
              image: quay.io/coreos/etcd:v3.5.33@sha256:0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a
    findings: []
flag-value:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --quota-backend-bytes=8Gi
    findings:
    - 'spec.template.spec.containers[0].args[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592 [flag-value]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=https://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              envFrom:
              - configMapRef:
                  name: etcd
    findings: []
flag-timing:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --heartbeat-interval=500
    findings:
    - 'spec.template.spec.containers[0].args[0]: heartbeat-interval is 500 ms, more than a fifth of the election timeout of 1000 ms; set election-timeout to 2500 or more, or lower heartbeat-interval [flag-timing]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --heartbeat-interval=500
              envFrom:
              - configMapRef:
                  name: etcd
    findings: []
flag-env-conflict:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              - name: ETCD_DATA_DIR
                value: /var/lib/etcd
    findings:
    - 'spec.template.spec.containers[0].env[1]: etcd exits when ETCD_DATA_DIR is set beside the flag data-dir, which spec.template.spec.containers[0].command sets; remove the variable [flag-env-conflict]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              - name: ETCD_DATA_DIR
                valueFrom:
                  configMapKeyRef:
                    name: a
                    key: b
                    optional: true
    findings: []
flag-bootstrap:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --listen-client-urls=http://0.0.0.0:2379
    findings:
    - 'spec.template.spec.containers[0].command[1]: listen-client-urls needs advertise-client-urls, or etcd exits; add that with the URL at which clients reach this member [flag-bootstrap]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://orders:2379
    findings: []
flag-cannot-serve:
  failing:
    form: etcd-operator
    input: |
      spec:
        etcdOptions:
        - --quota-backend-bytes=8
    findings:
    - 'spec.etcdOptions[0]: quota-backend-bytes is 8 bytes, which an empty database fills, so every write would fail; write the size in bytes, such as 2147483648 for 2 GiB [flag-cannot-serve]'
  passing:
    form: etcd-operator
    input: |
      spec:
        etcdOptions:
        - --quota-backend-bytes=1073741824
    findings: []
flag-reserved:
  failing:
    form: etcd-operator
    input: |
      spec:
        etcdOptions:
        - --name=orders
    findings:
    - 'spec.etcdOptions[0]: name must differ between members, but all of them would get this one value; remove it [flag-reserved]'
  passing:
    form: etcd-operator
    input: |
      spec:
        etcdOptions:
        - --name=$(POD_NAME)
    findings: []
flag-listener:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
    findings:
    - 'spec.template.spec.containers[0].command[5]: initial-advertise-peer-urls has a URL at which the member does not listen, since listen-peer-urls is "http://localhost:2380" (not blocking, as a Service or a proxy may forward to it); set listen-peer-urls to http://0.0.0.0:2380 [flag-listener]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            hostNetwork: true
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://$(NODE):2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              - name: NODE
                valueFrom:
                  fieldRef:
                    fieldPath: status.hostIP
    findings: []
flag-force-new-cluster:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --force-new-cluster
    findings:
    - 'spec.template.spec.containers[0].args[0]: each of the 3 members would start a cluster of its own, and their data would diverge; remove force-new-cluster, or use it only while replicas is 1 [flag-force-new-cluster]'
  passing:
    form: workload
    input: |
      spec:
        replicas: 1
        template:
          spec:
            containers:
            - args:
              - --force-new-cluster
    findings: []
probe-fails:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - livenessProbe:
                httpGet:
                  path: /livez
                  port: 2381
    findings:
    - 'spec.template.spec.containers[0].livenessProbe: the probe calls port 2381, on which etcd does not listen, so the member would be killed again and again; use a port that etcd opens, such as 2379 [probe-fails]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - livenessProbe:
                httpGet:
                  path: /livez
                  port: 2379
    findings: []
probe-needs-quorum:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - livenessProbe:
                httpGet:
                  path: /health
                  port: 2379
    findings:
    - 'spec.template.spec.containers[0].livenessProbe: this probe fails without a quorum, so an outage of the others would get this member killed too; use the path /livez [probe-needs-quorum]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - livenessProbe:
                httpGet:
                  path: /livez
                  port: 2379
    findings: []
flag-data-dir:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/data
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
    findings:
    - 'spec.template.spec.containers[0].command[2]: data-dir is "/data", outside the claim template "data", so the data is lost whenever the container restarts; mount that volume at "/data" [flag-data-dir]'
  passing:
    form: workload
    input: |
      # Before
      spec:
        template:
          spec:
            containers:
            - name: etcd
              image: quay.io/coreos/etcd:v3.6.12
              command:
              - etcd
              - --name=$(POD)
              - --data-dir=/var/lib/etcd
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              volumeMounts:
              - name: data
                mountPath: /var/lib/etcd
      # The change
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --name=$(POD)
              - --data-dir=/data
              - --listen-client-urls=http://0.0.0.0:2379
              - --advertise-client-urls=http://$(POD).orders:2379
              - --listen-peer-urls=http://0.0.0.0:2380
              - --initial-advertise-peer-urls=http://$(POD).orders:2380
              - --initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380
              volumeMounts:
              - name: data
                mountPath: /data
    findings: []
flag-file:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --peer-cert-file=/certs/tls.crt
              - --peer-key-file=/var/lib/etcd/tls.key
    findings:
    - 'spec.template.spec.containers[0].args[0]: peer-cert-file needs the file "/certs/tls.crt", which the workload does not put into the pod; mount it from a Secret or a ConfigMap [flag-file]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --peer-cert-file=/certs/tls.crt
              - --peer-key-file=/certs/tls.key
              image: mirror.example/etcd:v3.6.12
    findings: []
flag-ineffective:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --auto-compaction-mode=revision
    findings:
    - 'spec.template.spec.containers[0].args[0]: auto-compaction-mode has no retention, so etcd never compacts; set auto-compaction-retention to a value such as 100000 [flag-ineffective]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --auto-compaction-mode=revision
              envFrom:
              - configMapRef:
                  name: etcd
    findings: []
setting-ignored:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --config-file=/etc/etcd/etcd.yml
              - --log-level=warn
    findings:
    - 'spec.template.spec.containers[0].command[2]: etcd ignores log-level, because config-file is set; remove it, and set it in that file [setting-ignored]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - command:
              - etcd
              - --config-file=/etc/etcd/etcd.yml
    findings: []
quota-lowered:
  failing:
    form: etcd-operator
    input: |
      # Before
      spec:
        etcdOptions:
        - --quota-backend-bytes=8589934592
      # The change
      spec:
        etcdOptions: []
    findings:
    - 'spec.etcdOptions: the quota falls from 8 GiB to 2 GiB, and a database above that becomes read-only; first see with etcdctl endpoint status that every member''s database is well below it [quota-lowered]'
  passing:
    form: etcd-operator
    input: |
      # Before
      # (an ordinary cluster)
      # The change
      spec:
        etcdOptions:
        - --quota-backend-bytes=8589934592
    findings: []
flag-risky:
  failing:
    form: etcd-operator
    input: |
      spec:
        etcdOptions:
        - --unsafe-no-fsync
    findings:
    - 'spec.etcdOptions[0]: unsafe-no-fsync loses acknowledged writes when a node fails; remove it [flag-risky]'
  passing:
    form: etcd-operator
    input: |
      spec:
        etcdOptions: []
    findings: []
flag-unverified:
  failing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              - name: ETCD_ENABLE_V2
                value: 'true'
    findings:
    - 'spec.template.spec.containers[0].env[1]: etcd 3.6.12 ignores the variable "ETCD_ENABLE_V2"; if it is meant for etcd, remove it, as etcd has dropped it along with the v2 API [flag-unverified]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - args:
              - --max-wals=$(ETCD_KEPT)
              env:
              - name: POD
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.name
              - name: ETCD_KEPT
                value: '3'
    findings: []
flag-deprecated:
  failing:
    form: etcd-operator
    input: |
      spec:
        version: v3.5.21
        etcdOptions:
        - --enable-v2=true
    findings:
    - 'spec.etcdOptions[0]: etcd 3.6.16 has no flag enable-v2, and would not start; move any v2 keys to v3, remove it, and see that etcdutl check v2store (of 3.5.32 or a later 3.5) finds none on any member before you upgrade [flag-deprecated]'
  passing:
    form: etcd-operator
    input: |
      spec:
        version: v3.5.21
        etcdOptions: []
    findings: []
memory-unlimited:
  failing:
    form: workload
    input: |
      # (an ordinary cluster)
    findings:
    - 'spec.template.spec.containers[0].resources.limits[memory]: there is no memory limit, so one large read can use up the memory of the whole node; set spec.template.spec.containers[0].resources.limits[memory] to 2048Mi or more [memory-unlimited]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            resources:
              limits:
                memory: 4Gi
    findings: []
members-colocated:
  failing:
    form: workload
    input: |
      spec:
        template:
          metadata:
            labels:
              app: orders
    findings:
    - 'spec.template.spec.affinity.podAntiAffinity: nothing keeps the members on different nodes, so the loss of one node can stop the cluster; add a term that selects the label app=orders [members-colocated]'
  passing:
    form: workload
    input: |
      spec:
        template:
          metadata:
            labels:
              app: orders
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels:
                      app: orders
    findings: []
compaction-off:
  failing:
    form: workload
    input: |
      # (an ordinary cluster)
    findings:
    - 'spec.template.spec.containers[0].command: etcd never compacts its history, so unless a client does, the database grows until it is read-only; set auto-compaction-retention to a value such as 1h [compaction-off]'
  passing:
    form: workload
    input: |
      spec:
        template:
          spec:
            containers:
            - envFrom:
              - configMapRef:
                  name: etcd
    findings: []
version-outdated:
  failing:
    form: kstone
    input: |
      spec:
        version: 3.5.6
    findings:
    - 'spec.version: 3.5.6 lacks the fixes of 29 patch releases; use 3.5.35 or later [version-outdated]'
  passing:
    form: kstone
    input: |
      spec:
        version: 3.5.30
    findings: []

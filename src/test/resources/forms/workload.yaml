# The cases of the form workload, by rule. RuleFixture describes their keys.
sound:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: orders}
  spec:
    replicas: 3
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
            env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
            volumeMounts: [{name: data, mountPath: /var/lib/etcd}]
    volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 20Gi}}}}]
rules:
  field-type:
    - name: a number among the arguments
      object: {spec: {template: {spec: {containers: [{args: [--snapshot-count, 10000]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[1]: expected a string but found the number 10000; put it in quotes'
    - name: a number in quotes
      object: {spec: {template: {spec: {containers: [{args: ["--snapshot-count", "10000"]}]}}}}
  delete-protected:
    - name: a protected StatefulSet
      delete: true
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
      deny:
        - 'metadata.labels[admission.etcd.tkestack.io/protected]: this label protects the cluster from deletion; if you do mean to delete it, first remove this label'
    - name: one without the label
      delete: true
      object: {}
  protected-label:
    - name: the label with another value
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "yes"}}}
      warn:
        - 'metadata.labels[admission.etcd.tkestack.io/protected]: "yes" does not protect the cluster from deletion; write true or false'
  fault-tolerance:
    - name: two members
      object: {spec: {replicas: 2, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380"]}]}}}}
      warn:
        - 'spec.replicas: 2 voters survive no failure, the same as 1; run 3, 5 or 7 members, and list each in initial-cluster'
    - name: one pod of a cluster that has three
      object: {spec: {replicas: 1}}
    - name: a Deployment, whose members are not known
      object: {kind: Deployment, spec: {replicas: 1}}
  replicas-membership:
    - name: more replicas than initial-cluster lists
      stored: {}
      example: 'initial-cluster lists the pods orders-0 to orders-2'
      object: {spec: {replicas: 5}}
      deny:
        - 'spec.replicas: initial-cluster has no member named "orders-3", so that pod would exit; add one member at a time with etcdctl member add, list it in initial-cluster, and set initial-cluster-state to existing'
    - name: a new StatefulSet with a pod that is not listed
      object: {spec: {replicas: 4}}
      deny:
        - 'spec.replicas: initial-cluster has no member named "orders-3", so that pod would exit; list every pod in initial-cluster, with no spaces'
    - name: a space after a comma
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380, orders-1=http://orders-1.orders:2380, orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.replicas: initial-cluster has no member named "orders-1", so that pod would exit; list every pod in initial-cluster, with no spaces'
    - name: one name for every pod
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=orders-0", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.replicas: all 3 pods have the member name "orders-0", so they cannot form a cluster; give each pod a name of its own, and list them all in initial-cluster'
    - name: one advertised URL for every pod
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://orders-0.orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[6]: all 3 pods advertise the same URL, but each member needs its own; give each pod a URL with its own name in it'
    - name: a pod that is not listed, in an image that may add it
      object: {spec: {replicas: 4, template: {spec: {containers: [{image: "example.com/etcd:3.5.25-r1", command: null, env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCD_NAME, value: "$(POD)"}, {name: ETCD_INITIAL_CLUSTER, value: "orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"}]}]}}}}
      warn:
        - 'spec.replicas: initial-cluster has no member named "orders-3", so that pod would exit (not blocking, as a member that already has data does not read initial-cluster); list every pod in initial-cluster, with no spaces'
    - name: a second pod for a member that has no list
      stored: {spec: {replicas: 1, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380"]}]}}}}
      object: {spec: {replicas: 3}}
      deny:
        - 'spec.replicas: each of the 3 pods starts a cluster of its own, so clients get different data from each; set replicas to 1, or add one member at a time with etcdctl member add, list it in initial-cluster, and set initial-cluster-state to existing'
    - name: a new StatefulSet whose pods have no list
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380"]}]}}}}
      warn:
        - 'spec.replicas: each of the 3 pods starts a cluster of its own, so clients get different data from each (not blocking, as the pods may be meant to be separate); set replicas to 1, or give each pod a name of its own, and list them all in initial-cluster'
    - name: a Deployment whose pods have no list
      object: {kind: Deployment, spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380"]}]}}}}
      warn:
        - 'spec.replicas: each of the 3 pods starts a cluster of its own, so clients get different data from each (not blocking, as the pods may be meant to be separate); set replicas to 1, or give each pod a name of its own, and list them all in initial-cluster'
    - name: more replicas and a longer list
      stored: {}
      object: {spec: {replicas: 5, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380,orders-3=http://orders-3.orders:2380,orders-4=http://orders-4.orders:2380"]}]}}}}
      warn:
        - 'spec.replicas: etcd does not add a member because a pod appears, so the new pods cannot join by themselves (not blocking, as the members may have been changed by hand already); for one pod at a time, run etcdctl member add orders-3 --peer-urls=URL, list it in initial-cluster, set initial-cluster-state to existing, and raise replicas by one'
    - name: too few replicas for a quorum
      stored: {}
      object: {spec: {replicas: 1}}
      deny:
        - 'spec.replicas: etcd keeps the members of the removed pods, so only 1 of 3 would run, which is too few to take a write; for one pod at a time, starting with orders-2, run etcdctl member remove with its id and then lower replicas by one; if you have removed them all already, waive this rule or give the change an exception in the policy'
    - name: fewer replicas that keep the quorum
      stored: {spec: {replicas: 5, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380,orders-3=http://orders-3.orders:2380,orders-4=http://orders-4.orders:2380"]}]}}}}
      object: {spec: {replicas: 3}}
      warn:
        - 'spec.replicas: etcd keeps the members of the removed pods, so only 3 of 5 would run (not blocking, as the members may have been changed by hand already); for one pod at a time, starting with orders-4, run etcdctl member remove with its id and then lower replicas by one'
    - name: more replicas under a script
      stored: {spec: {template: {spec: {containers: [{command: [/scripts/start.sh]}]}}}}
      object: {spec: {replicas: 5}}
      warn:
        - 'spec.replicas: etcd does not add a member because a pod appears, so the new pods cannot join by themselves (not blocking, as the members may have been changed by hand already); for one pod at a time, run etcdctl member add orders-3 --peer-urls=URL, list it in initial-cluster, set initial-cluster-state to existing, and raise replicas by one'
    - name: fewer replicas than before, but still more than the list
      stored: {spec: {replicas: 7}}
      object: {spec: {replicas: 5}}
      warn:
        - 'spec.replicas: initial-cluster has no member named "orders-3", so that pod would exit (not blocking, as a member that already has data does not read initial-cluster); add one member at a time with etcdctl member add, list it in initial-cluster, and set initial-cluster-state to existing'
    - name: a second pod for Bitnami's lone member
      stored: {spec: {replicas: 1, template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}]}]}}}}
      object: {spec: {replicas: 3}}
      deny:
        - 'spec.replicas: each of the 3 pods starts a cluster of its own, so clients get different data from each; set replicas to 1, or add one member at a time with etcdctl member add, list it in initial-cluster, and set initial-cluster-state to existing'
    - name: stopping every pod
      stored: {}
      example: 'Stopping all pods leaves the membership as it is'
      object: {spec: {replicas: 0}}
    - name: starting them again
      stored: {spec: {replicas: 0}}
      object: {spec: {replicas: 3}}
    - name: back to the pods that are listed
      stored: {spec: {replicas: 2}}
      object: {spec: {replicas: 3}}
    - name: pods that count from 1
      object: {spec: {ordinals: {start: 1}, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380,orders-3=http://orders-3.orders:2380"]}]}}}}
    - name: more replicas of Bitnami's image, whose script adds them
      stored: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_INITIAL_CLUSTER, value: "orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"}]}]}}}}
      object: {spec: {replicas: 5, template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_INITIAL_CLUSTER, value: "orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380,orders-3=http://orders-3.orders:2380,orders-4=http://orders-4.orders:2380"}]}]}}}}
    - name: members that are found through DNS
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--discovery-srv=orders.prod.svc"]}]}}}}
  version-tag:
    - name: a tag without its v
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:3.6.12"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: every tag in this repository starts with v, so "3.6.12" cannot be pulled; write v3.6.12'
    - name: Kubernetes' registry, whose tags have none
      object: {spec: {template: {spec: {containers: [{image: "registry.k8s.io/etcd:3.6.8-0"}]}}}}
  version-advisory:
    - name: a tag with a suffix
      object: {spec: {template: {spec: {containers: [{image: "registry.k8s.io/etcd:3.5.1-0"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: 3.5.1-0 can lose committed writes on a member that is killed under load; use 3.5.35 or later'
    - name: a product's own tag
      object: {spec: {template: {spec: {containers: [{image: "example.com/gateway:v3.4.0"}]}}}}
  version-downgrade:
    - name: from 3.6 to 3.5
      stored: {}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release; stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: back from an upgrade that is stuck at the first pod
      stored: {spec: {}, status: {replicas: 3, readyReplicas: 2, updatedReplicas: 1}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release (not blocking, as the last change has not reached every pod); stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: back from an upgrade with which no pod starts
      stored: {spec: {}, status: {replicas: 3, readyReplicas: 0, updatedReplicas: 3}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release (not blocking, as no pod is ready); stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: back from an upgrade that has finished
      stored: {spec: {}, status: {replicas: 3, readyReplicas: 3, updatedReplicas: 3}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release; stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: a lone member that keeps no data
      stored: {spec: {replicas: 1, volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}], containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380"]}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release (not blocking, as the member keeps no data); stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: to an earlier patch release
      stored: {}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.11"}]}}}}
    - name: between tags that are pinned by digests
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.12@sha256:0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33@sha256:0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release (not blocking, as a digest may hold another release than its tag says); stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
    - name: back from a release that never started with these flags
      stored: {spec: {template: {spec: {containers: [{args: ["--enable-v2"]}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: 3.5.33 is a downgrade from 3.6.12, and etcd does not start on the data of a later minor release (not blocking, as etcd does not start with the stored settings); stay on 3.6, or follow etcd''s downgrade guide and lift this rule with an exception or a waiver'
  version-skip:
    - name: from 3.5 to 3.7
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.35"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.7.3"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].image: 3.7.3 is more than one minor above 3.5.35, which the members run; first bring every member to 3.6.16'
    - name: between tags of a minor alone
      stored: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.4"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].image: 3.6.16 is more than one minor above 3.4.45, which the members run; first bring every member to 3.5.35'
    - name: under a script
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.6", command: [/scripts/start.sh]}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.7.3"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: 3.7.3 is more than one minor above 3.5.6, which the members run (not blocking, as a script starts etcd); first bring every member to 3.6.16'
    - name: from latest
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:latest"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.7.1"}]}}}}
    - name: a renamed container
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.35"}]}}}}
      object: {spec: {template: {spec: {containers: [{name: member, image: "quay.io/coreos/etcd:v3.7.3"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].image: 3.7.3 is more than one minor above 3.5.35, which the members run; first bring every member to 3.6.16'
  upgrade-prerequisite:
    - name: to 3.6 from an early 3.5
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.21"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.12"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: the members run 3.5.21, but an upgrade to 3.6 should start from 3.5.32 or later; first bring every member to 3.5.35'
    - name: to 3.6 from members that serve the v2 API
      stored: {spec: {template: {spec: {containers: [{args: [--enable-v2], image: "quay.io/coreos/etcd:v3.5.35"}]}}}}
      object: {spec: {template: {spec: {containers: [{args: null, image: "quay.io/coreos/etcd:v3.6.12"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: the members run with enable-v2, and etcd 3.6.12 refuses data that has v2 keys; move any v2 keys to v3, and see that etcdutl check v2store (of 3.5.32 or a later 3.5) finds none on any member before you upgrade'
  repository-allowed:
    - name: a public registry
      allowedRepositories: [mirror.example/*]
      object: {}
      deny:
        - 'spec.template.spec.containers[0].image: "quay.io/coreos/etcd" is not an allowed repository; use one that matches "mirror.example/*"'
    - name: a public registry under a script
      allowedRepositories: [mirror.example/*]
      object: {spec: {template: {spec: {containers: [{command: [/scripts/start.sh]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].image: "quay.io/coreos/etcd" is not an allowed repository; use one that matches "mirror.example/*"'
    - name: a registry with a port
      allowedRepositories: ["mirror.example:5000/*"]
      object: {spec: {template: {spec: {containers: [{image: "mirror.example:5000/etcd:v3.6.12"}]}}}}
  storage-missing:
    - name: an emptyDir
      object: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      warn:
        - 'spec.template.spec.containers[0].volumeMounts[0]: the data folder "/var/lib/etcd" is on the volume "data", which is lost with the pod; if the data is meant to last, put the data folder on a volume claim'
    - name: an emptyDir inside the claim
      object: {spec: {template: {spec: {volumes: [{name: scratch, emptyDir: {}}], containers: [{volumeMounts: [{name: data, mountPath: /var/lib}, {name: scratch, mountPath: /var/lib/etcd/}]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].volumeMounts[1]: the data folder "/var/lib/etcd" is on the volume "scratch", which is lost with the pod; if the data is meant to last, put the data folder on a volume claim'
    - name: the default folder, outside the claim
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"], volumeMounts: [{name: data, mountPath: /data}]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].volumeMounts: the data folder "/var/lib/etcd/orders-0.etcd" is on no volume, so it is lost whenever the container restarts; if the data is meant to last, set data-dir to a folder under "/data"'
    - name: a script and no volume
      object: {spec: {template: {spec: {containers: [{command: [/scripts/start.sh], volumeMounts: null}]}}}}
      warn:
        - 'spec.template.spec.containers[0].volumeMounts: the container has no volume that outlives its pod, so the data is lost with the pod; if the data is meant to last, put the data folder on a volume claim'
    - name: the default folder, under the image's working folder
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
    - name: a relative folder under workingDir
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=d", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"], workingDir: /data, volumeMounts: [{name: data, mountPath: /data}]}]}}}}
    - name: a folder of the node
      object: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, hostPath: {path: /srv/etcd}}]}}}}
    - name: a script and a claim
      object: {spec: {template: {spec: {containers: [{command: [/scripts/start.sh]}]}}}}
  storage-small:
    - name: a claim below the default quota
      object: {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 1Gi}}}}]}}
      warn:
        - 'spec.volumeClaimTemplates[0].spec.resources.requests[storage]: the default quota of 2 GiB, a second copy during defragmentation and 367 MiB of log need 4.4 GiB, but the volume has 1Gi; set spec.volumeClaimTemplates[0].spec.resources.requests[storage] to 5Gi, or set quota-backend-bytes to 343932928'
    - name: the same claim when envFrom may set a quota
      object: {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 1Gi}}}}], template: {spec: {containers: [{envFrom: [{configMapRef: {name: etcd}}]}]}}}}
  storage-class-missing:
    - name: a class that does not exist
      missing: [fast]
      object: {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fast}}]}}
      warn:
        - 'spec.volumeClaimTemplates[0].spec.storageClassName: StorageClass "fast" does not exist; create it, or a volume of that class for each new member'
  scale-deletes-claims:
    - name: scaling to 0
      stored: &deleting {spec: {persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}}}
      object: {spec: {replicas: 0}}
      deny: &losesClaims
        - 'spec.persistentVolumeClaimRetentionPolicy.whenScaled: this change removes every pod, and with Delete here Kubernetes then deletes every member''s claim with all its data; write Retain'
    - name: the policy arrives in the same change
      stored: {}
      object: {spec: {replicas: 0, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}}}
      deny: *losesClaims
    - name: a script hides the data folder
      stored: {spec: {persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}, template: {spec: {containers: [{image: "registry.example/etcd:v3.6.12", command: [sh, -c, exec etcd]}]}}}}
      object: {spec: {replicas: 0}}
      deny: *losesClaims
    - name: new ordinals that leave none of the pods
      stored: *deleting
      object: {spec: {ordinals: {start: 3}}}
      deny: *losesClaims
    - name: the claims are kept from this change on
      stored: *deleting
      object: {spec: {replicas: 0, persistentVolumeClaimRetentionPolicy: {whenScaled: Retain}}}
    - name: the default policy
      stored: {}
      object: {spec: {replicas: 0}}
    - name: one pod fewer
      stored: *deleting
      object: {spec: {replicas: 2}}
    - name: the data is on a claim that no template made
      stored: {spec: {persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}, volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: own}}]}}}}
      object: {spec: {replicas: 0}}
  update-refused:
    - name: a larger claim
      stored: {}
      object: {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 40Gi}}}}]}}
      deny:
        - 'spec.volumeClaimTemplates[0].spec.resources.requests[storage]: Kubernetes refuses to update this field, and a forced apply would delete the workload; keep the stored value, and grow each member''s PersistentVolumeClaim itself'
    - name: a storage class
      stored: {}
      object: {spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fast, resources: {requests: {storage: 20Gi}}}}]}}
      deny:
        - 'spec.volumeClaimTemplates[0].spec.storageClassName: Kubernetes refuses to update this field, and a forced apply would delete the workload; keep the stored value, or restore a snapshot into a new workload'
    - name: another Service
      stored: {spec: {serviceName: orders}}
      object: {spec: {serviceName: peers}}
      deny:
        - 'spec.serviceName: Kubernetes refuses to update this field, and a forced apply would delete the workload; keep the stored value, or restore a snapshot into a new workload'
    - name: a renamed claim template
      stored: {}
      object: {spec: {volumeClaimTemplates: [{metadata: {name: store}, spec: {resources: {requests: {storage: 20Gi}}}}], template: {spec: {containers: [{volumeMounts: [{name: store, mountPath: /var/lib/etcd}]}]}}}}
      deny:
        - 'spec.volumeClaimTemplates[0].metadata.name: Kubernetes refuses to update this field, and a forced apply would delete the workload; keep the stored value, or restore a snapshot into a new workload'
    - name: the defaults and the same size in other words
      stored: {}
      object: {spec: {podManagementPolicy: OrderedReady, volumeClaimTemplates: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeMode: Filesystem, resources: {requests: {storage: 20480Mi}}}}]}}
  members-disagree:
    - name: two Deployments with one member name
      example: Another of the three Deployments has the name a too
      object: &memberA {kind: Deployment, metadata: {name: etcd-a}, spec: {replicas: 1, volumeClaimTemplates: null, template: {spec: {containers: [{command: [etcd, --name=a, "--initial-advertise-peer-urls=http://a:2380", &three "--initial-cluster=a=http://a:2380,b=http://b:2380,c=http://c:2380"]}]}}}}
      others:
        - {metadata: {name: etcd-b}, spec: {template: {spec: {containers: [{command: [etcd, --name=a, "--initial-advertise-peer-urls=http://b:2380", *three]}]}}}}
        - &memberC {metadata: {name: etcd-c}, spec: {template: {spec: {containers: [{command: [etcd, --name=c, "--initial-advertise-peer-urls=http://c:2380", *three]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[1]: name has "a", and so has that of Deployment etcd-b; give each member a value of its own'
    - name: three names
      example: The other two Deployments have the names b and c
      object: *memberA
      others:
        - {metadata: {name: etcd-b}, spec: {template: {spec: {containers: [{command: [etcd, --name=b, "--initial-advertise-peer-urls=http://b:2380", *three]}]}}}}
        - *memberC
  probe-fails:
    - name: a port that etcd does not open
      object: {spec: {template: {spec: {containers: [{livenessProbe: {httpGet: {path: /livez, port: 2381}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe calls port 2381, on which etcd does not listen, so the member would be killed again and again; use a port that etcd opens, such as 2379'
    - name: the port for clients
      object: {spec: {template: {spec: {containers: [{livenessProbe: {httpGet: {path: /livez, port: 2379}}}]}}}}
    - name: a named port on loopback
      object: {spec: {template: {spec: {containers: [{args: ["--listen-metrics-urls=http://127.0.0.1:2381"], ports: [{name: metrics, containerPort: 2381}], readinessProbe: {tcpSocket: {port: metrics}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].readinessProbe: the probe calls port 2381 on the pod''s address, but listen-metrics-urls opens it only on 127.0.0.1, so the member would never be ready; use 0.0.0.0 in listen-metrics-urls'
    - name: the wrong scheme
      object: {spec: {template: {spec: {containers: [{livenessProbe: {httpGet: {path: /livez, port: 2379, scheme: HTTPS}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe speaks HTTPS to port 2379, where etcd speaks HTTP, so the member would be killed again and again; give it the scheme HTTP'
    - name: a trusted CA guards the metrics too
      object: {spec: {template: {spec: {containers: [{args: ["--listen-metrics-urls=https://0.0.0.0:2381", --cert-file=/c, --key-file=/k, --trusted-ca-file=/ca], livenessProbe: {httpGet: {path: /livez, port: 2381, scheme: HTTPS}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe has no client certificate, which etcd demands on port 2381, so the member would be killed again and again; probe a plain port for metrics, such as one that listen-metrics-urls=http://0.0.0.0:2381 opens'
    - name: a path that the release lacks
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.10", livenessProbe: {httpGet: {path: /livez, port: 2379}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe asks for "/livez", which etcd 3.5.10 does not serve, so the member would be killed again and again; use the path /health?serializable=true'
    - name: the port for peers
      object: {spec: {template: {spec: {containers: [{livenessProbe: {httpGet: {path: /livez, port: 2380}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe asks port 2380 for "/livez", which listen-peer-urls does not serve, so the member would be killed again and again; probe a plain port for metrics, such as one that listen-metrics-urls=http://0.0.0.0:2381 opens'
    - name: a program that the image lacks
      object: {spec: {template: {spec: {containers: [{livenessProbe: {exec: {command: [curl, "localhost:2379/livez"]}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe runs "curl", which this image does not have, so the member would be killed again and again; run etcdctl without a shell, or use a probe over HTTP'
    - name: etcdctl with TLS from its variables
      object: {spec: {template: {spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCDCTL_CACERT, value: /ca}], livenessProbe: {exec: {command: [etcdctl, endpoint, status]}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe runs etcdctl with TLS, which etcd does not serve there, so the member would be killed again and again; give it an http endpoint'
    - name: etcdctl in a script that may go on
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.6", livenessProbe: {exec: {command: [sh, -c, "etcdctl --endpoints localhost:4001 endpoint status || true"]}}}]}}}}
      warn:
        - 'spec.template.spec.containers[0].livenessProbe: the probe calls port 4001, on which etcd does not listen, so the member would be killed again and again (not blocking, as the script may pass without that); use a port that etcd opens, such as 2379'
    - name: etcdctl with an endpoint elsewhere
      object: {spec: {template: {spec: {containers: [{livenessProbe: {exec: {command: [etcdctl, "--endpoints=https://proxy:443", endpoint, status]}}}]}}}}
    - name: gRPC on the port for metrics
      object: {spec: {template: {spec: {containers: [{args: ["--listen-metrics-urls=http://0.0.0.0:2381"], livenessProbe: {grpc: {port: 2381}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].livenessProbe: the probe calls port 2381, which takes no clients, so the member would be killed again and again; use a port of listen-client-urls'
    - name: a sidecar's port
      object: {spec: {template: {spec: {containers: [{livenessProbe: {httpGet: {path: /healthz, port: 8080}}}, {name: backup, image: backup, ports: [{containerPort: 8080}]}]}}}}
    - name: a port that envFrom may open
      object: {spec: {template: {spec: {containers: [{envFrom: [{configMapRef: {name: a}}], livenessProbe: {httpGet: {path: /livez, port: 2381}}}]}}}}
  probe-needs-quorum:
    - name: the full health
      object: {spec: {template: {spec: {containers: [{livenessProbe: {httpGet: {path: /health, port: 2379}}}]}}}}
      warn:
        - 'spec.template.spec.containers[0].livenessProbe: this probe fails without a quorum, so an outage of the others would get this member killed too; use the path /livez'
    - name: the member's own health
      object: {spec: {template: {spec: {containers: [{livenessProbe: {httpGet: {path: /livez, port: 2379}}}]}}}}
    - name: a release that ignores serializable
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.4.16", livenessProbe: {httpGet: {path: "/health?serializable=true", port: 2379}}}]}}}}
      warn:
        - 'spec.template.spec.containers[0].livenessProbe: this probe fails without a quorum, so an outage of the others would get this member killed too; use tcpSocket'
  cluster-cannot-form:
    - name: one pod after the other
      object: {spec: {template: {spec: {containers: [{readinessProbe: {httpGet: {path: /health, port: 2379}}}]}}}}
      deny:
        - 'spec.podManagementPolicy: with OrderedReady the second pod is made only once the first is ready, but readinessProbe passes only once there is a quorum; write Parallel'
    - name: all pods at once
      object: {spec: {podManagementPolicy: Parallel, template: {spec: {containers: [{readinessProbe: {httpGet: {path: /health, port: 2379}}}]}}}}
    - name: one after the other with a probe that needs no quorum
      object: {spec: {template: {spec: {containers: [{args: ["--listen-metrics-urls=http://0.0.0.0:2381"], readinessProbe: {httpGet: {path: /livez, port: 2381}}}]}}}}
    - name: a probe that is added later
      stored: {}
      object: {spec: {template: {spec: {containers: [{readinessProbe: {httpGet: {path: /health, port: 2379}}}]}}}}
      warn:
        - 'spec.podManagementPolicy: with OrderedReady the second pod is made only once the first is ready, but readinessProbe passes only once there is a quorum (not blocking, as the members have formed their cluster already); probe a port for metrics with /health?serializable=true, or else the cluster cannot come back once all its pods are gone'
    - name: names in another namespace
      object: {metadata: {namespace: prod}, spec: {serviceName: orders, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders.test.svc:2380,orders-1=http://orders-1.orders.test.svc:2380,orders-2=http://orders-2.orders.test.svc:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[7]: initial-cluster has the host "orders-0.orders.test.svc", but the pods get their names under "orders.prod.svc"; make the names agree with serviceName and the namespace'
  peers-change:
    - name: another port
      stored: {}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2390", "--initial-advertise-peer-urls=http://$(POD).orders:2390", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[5]: the other members keep calling the peer URL "http://orders-0.orders:2380", where this member would no longer listen, so the cluster would lose its quorum; first listen on the new URL too, with a port of its own, then give each member its new URL with etcdctl member update, then advertise it, and only then drop the old one; if you have updated the members already, waive this rule or give the change an exception in the policy'
    - name: a second port
      stored: {}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380,http://0.0.0.0:2390", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
    - name: another host
      stored: {}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).peers:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].command[6]: a member with data does not announce a new peer URL, so the others keep calling "http://orders-0.orders:2380" (not blocking, as that may have been done already); give each member its new URL with etcdctl member update before the old one stops working'
  data-at-risk:
    - name: one claim for all pods
      object: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: orders}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[2]: all 3 pods have the same data folder on the claim "orders", so one locks it and the others wait for ever; give each pod a claim from volumeClaimTemplates, or a folder with its own name in it'
    - name: a claim for each
      object: {}
    - name: a subPathExpr for each
      object: {spec: {volumeClaimTemplates: null, template: {spec: {containers: [{volumeMounts: [{name: data, mountPath: /var/lib/etcd, subPathExpr: $(POD)}]}], volumes: [{name: data, persistentVolumeClaim: {claimName: orders}}]}}}}
    - name: a folder that the host clears
      object: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, hostPath: {path: /tmp/etcd}}]}}}}
      warn:
        - 'spec.template.spec.volumes[0].hostPath.path: the data is under /tmp on the host, which most systems clear at boot or after some days (not blocking, as the data may not be meant to last); use a folder such as /var/lib/etcd'
    - name: claims that go with the StatefulSet
      object: {spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}}
      warn:
        - 'spec.persistentVolumeClaimRetentionPolicy.whenDeleted: with Delete here, deleting the StatefulSet deletes every member''s claim with all its data (not blocking, as that may be meant); write Retain'
  disruption-budget:
    - name: two of three
      example: "The budget orders has minAvailable: 1"
      related: {PodDisruptionBudget: {orders: {spec: {selector: {}, minAvailable: 1}}}}
      object: {}
      warn:
        - 'PodDisruptionBudget[orders].spec.minAvailable: this lets 2 of 3 members be evicted at once, which loses the quorum; write 2'
    - name: one of three
      example: "The budget orders has minAvailable: 2"
      related: {PodDisruptionBudget: {orders: {spec: {selector: {}, minAvailable: 2}}}}
      object: {}
    - name: half, which is rounded up
      related: {PodDisruptionBudget: {orders: {spec: {selector: {}, maxUnavailable: 50%}}}}
      object: {}
      warn:
        - 'PodDisruptionBudget[orders].spec.maxUnavailable: this lets 2 of 3 members be evicted at once, which loses the quorum; write 1'
    - name: none
      related: {PodDisruptionBudget: {orders: {spec: {selector: {}, maxUnavailable: 0}}}}
      object: {}
      warn:
        - 'PodDisruptionBudget[orders].spec.maxUnavailable: this lets no pod be evicted, so every drain of a member''s node is blocked; write 1'
  settings-unread:
    - name: a script
      object: {spec: {template: {spec: {containers: [{image: "registry.example/etcd:v3.6.12", command: [/scripts/start.sh]}]}}}}
      warn:
        - 'spec: etcd is started by a program or a file that is not in the input; run check with the ConfigMap that holds it, or make etcd itself the command'
    - name: a change of the script
      stored: {spec: {template: {spec: {containers: [{image: "registry.example/etcd:v3.6.12", command: [/scripts/start.sh]}]}}}}
      object: {spec: {template: {spec: {containers: [{command: [/scripts/start.sh, --quickly]}]}}}}
      warn:
        - 'spec: etcd is started by a program or a file that is not in the input; run check with the ConfigMap that holds it, or make etcd itself the command'
    - name: nothing but envFrom
      object: {spec: {template: {spec: {containers: [{command: [etcd], envFrom: [{configMapRef: {name: etcd}}]}]}}}}
      warn:
        - 'spec: the variables from envFrom are not judged; run check on this object together with those ConfigMaps and Secrets'
    - name: a configuration file
      object: {spec: {template: {spec: {containers: [{command: [etcd, --config-file=/etc/etcd/etcd.yaml]}]}}}}
      warn:
        - 'spec: the settings in the file "/etc/etcd/etcd.yaml" are not judged; check that file, or the ConfigMap that holds it, in the same run'
    - name: envFrom beside flags
      object: {spec: {template: {spec: {containers: [{envFrom: [{secretRef: {name: etcd}}]}]}}}}
    - name: one value from a Secret
      object: {spec: {template: {spec: {containers: [{command: [etcd], env: [{name: ETCD_INITIAL_CLUSTER_TOKEN, valueFrom: {secretKeyRef: {name: a, key: b}}}]}]}}}}
  ephemeral-restart:
    - name: a new flag without a volume
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args: this change recreates the pods, and without a volume each member loses its data; keep the value that the pods run with, or create a cluster with a volume and move the data there'
    - name: scaling to 0 without a volume
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      object: {spec: {replicas: 0}}
      deny:
        - 'spec.replicas: this change removes every pod, and without a volume their data goes with them; keep the pods, or take a snapshot and then delete the workload'
    - name: defaults that are written out
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      object: {spec: {template: {spec: {restartPolicy: Always, dnsPolicy: ClusterFirst, containers: [{imagePullPolicy: IfNotPresent, env: [{name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}]}]}}}}
    - name: a restart through an annotation
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      object: {spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}}}}
      deny:
        - 'spec.template.metadata.annotations[kubectl.kubernetes.io/restartedAt]: this change recreates the pods, and without a volume each member loses its data; keep the value that the pods run with, or create a cluster with a volume and move the data there'
    - name: a removed flag
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}], containers: [{args: ["--log-level=warn"]}]}}}}
      object: {spec: {template: {spec: {containers: [{args: null}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args: this change recreates the pods, and without a volume each member loses its data; keep the value that the pods run with, or create a cluster with a volume and move the data there'
    - name: a Deployment
      stored: {kind: Deployment, spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args: this change recreates the pods, and without a volume each member loses its data (not blocking, as only a StatefulSet is expected to keep its data); keep the value that the pods run with, or create a cluster with a volume and move the data there'
    - name: pods that are not ready
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}, status: {replicas: 3, readyReplicas: 0, updatedReplicas: 3}}
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args: this change recreates the pods, and without a volume each member loses its data (not blocking, as no pod is ready); keep the value that the pods run with, or create a cluster with a volume and move the data there'
    - name: a repair of a flag that stops etcd
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}], containers: [{args: ["--enable-v2"]}]}}}}
      object: {spec: {template: {spec: {containers: [{args: null}]}}}}
    - name: pods that wait for a delete
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      object: {spec: {updateStrategy: {type: OnDelete}, template: {spec: {containers: [{args: ["--log-level=warn"]}]}}}}
    - name: a label of the StatefulSet itself
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, emptyDir: {}}]}}}}
      object: {metadata: {labels: {team: data}}}
    - name: a manifest without the API server's defaults and spellings
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {schedulerName: default-scheduler, volumes: [{name: data, emptyDir: {}}], containers: [{imagePullPolicy: IfNotPresent, resources: {limits: {cpu: 500m}}}]}}}}
      object: {spec: {template: {spec: {schedulerName: null, containers: [{imagePullPolicy: null, resources: {limits: {cpu: 0.5}}, stdin: false}]}}}}
    - name: a new flag with a volume
      stored: {}
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"]}]}}}}
  resources-unusable:
    - name: a memory limit in thousandths of a byte
      object: {spec: {template: {spec: {containers: [{resources: {limits: {memory: 512m}}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].resources.limits[memory]: "512m", where m means thousandths of a byte, is too little memory for etcd to start; write 512Mi'
  memory-small:
    - name: a limit far below the quota
      object: {spec: {template: {spec: {containers: [{resources: {limits: {memory: 128Mi}}}]}}}}
      warn:
        - 'spec.template.spec.containers[0].resources.limits[memory]: a database near the default quota of 2 GiB can need as much memory as its size, but the limit is 128Mi; set spec.template.spec.containers[0].resources.limits[memory] to 2048Mi'
  container-command:
    - name: flags in args, and no command
      example: true
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"], command: null}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: args replaces the image''s own command, so the container would try to run this flag as a program; add command: [etcd] to the container'
    - name: flags in args of Bitnami's image
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}], args: [--quota-backend-bytes=8589934592]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: args replaces the image''s own command, so the container would try to run this flag as a program; write each flag as an ETCD_* variable under env'
    - name: the same with the tag latest
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"], command: null, image: "quay.io/coreos/etcd:latest"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: args replaces the image''s own command, so the container would try to run this flag as a program (not blocking, as the oldest images did take flags in args); add command: [etcd] to the container'
    - name: a shell in an image that has none
      object: {spec: {template: {spec: {containers: [{command: [/bin/sh, -c, "exec etcd --name ${HOSTNAME} --enable-v2"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[0]: this image has no shell, so the container would not start; make etcd itself the command, and write variables as $(NAME)'
    - name: the whole command line as one entry
      object: {spec: {template: {spec: {containers: [{command: [etcd --data-dir /data]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[0]: no shell splits this entry, so the container would look for a program with that whole name; write etcd and each flag as an entry of its own'
    - name: flags in args after a command
      example: true
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"], command: [etcd]}]}}}}
    - name: the program in args
      object: {spec: {template: {spec: {containers: [{args: ["etcd", "--log-level=warn"], command: null}]}}}}
    - name: an image that may have an entry point
      object: {spec: {template: {spec: {containers: [{args: ["--log-level=warn"], command: null, image: "mirror.example/etcd:v3.6.12"}]}}}}
    - name: a shell in an image that has one
      object: {spec: {template: {spec: {containers: [{command: [/scripts/start.sh], image: "quay.io/coreos/etcd:v3.5.6"}]}}}}
  bitnami-setting:
    - name: no password
      example: true
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: []}]}}}}
      deny:
        - 'spec.template.spec.containers[0].env: Bitnami''s script exits unless it has a root password or is told to do without one; set ETCD_ROOT_PASSWORD from a Secret, or set ALLOW_NONE_AUTHENTICATION to "yes"'
    - name: a quota as ETCD_CFG_
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_CFG_QUOTA_BACKEND_BYTES, value: "8589934592"}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].env[1]: ETCD_CFG_QUOTA_BACKEND_BYTES makes Bitnami''s script start etcd from a configuration file, so etcd ignores the other variables and keeps its data outside /bitnami/etcd/data; write ETCD_QUOTA_BACKEND_BYTES'
    - name: the same with the tag latest
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:latest", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_CFG_MAX_WALS, value: "3"}]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].env[1]: ETCD_CFG_MAX_WALS makes Bitnami''s script start etcd from a configuration file, so etcd ignores the other variables and keeps its data outside /bitnami/etcd/data (not blocking, as not every one of Bitnami''s images reads ETCD_CFG_ variables); write ETCD_MAX_WALS'
    - name: no authentication, on purpose
      example: true
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}]}]}}}}
    - name: a password in a file
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ETCD_ROOT_PASSWORD_FILE, value: "/secrets/password"}]}]}}}}
    - name: etcd's own image in a mirror that is named after Bitnami
      object: {spec: {template: {spec: {containers: [{command: null, image: "mirror.example/bitnami-copies/coreos/etcd:v3.6.12"}]}}}}
    - name: a password that may be in envFrom
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [], envFrom: [{secretRef: {name: etcd}}]}]}}}}
    - name: ETCD_CFG_ with its own data folder
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_CFG_MAX_WALS, value: "3"}, {name: ETCD_CFG_DATA_DIR, value: "/bitnami/etcd/data"}]}]}}}}
  flag-syntax:
    - name: a flag and its value in one entry
      object: {spec: {template: {spec: {containers: [{args: ["--log-level warn"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: "--log-level warn" is not a flag, so etcd would exit; write "--log-level=warn"'
    - name: an empty entry
      object: {spec: {template: {spec: {containers: [{args: [""]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: "" is not a flag, so etcd would exit; remove it, and write each flag as one entry, --name=value'
    - name: a value after a variable that may be its flag
      object: {spec: {template: {spec: {containers: [{args: ["$(FLAG)", "warn"], envFrom: [{configMapRef: {name: etcd}}]}]}}}}
  flag-unknown:
    - name: a flag that 3.6 has dropped
      object: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: the same in a sidecar
      object: {spec: {template: {spec: {containers: [{image: nginx, command: null}], initContainers: [{name: store, restartPolicy: Always, image: "quay.io/coreos/etcd:v3.6.12", command: [/usr/local/bin/etcd, --enable-v2]}]}}}}
      deny:
        - 'spec.template.spec.initContainers[0].command[1]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: the same in a second etcd
      object: {spec: {template: {spec: {containers: [{}, {name: events, image: "quay.io/coreos/etcd:v3.6.12", command: [etcd, --enable-v2]}]}}}}
      deny:
        - 'spec.template.spec.containers[1].command[1]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: the same beside a configuration file
      object: {spec: {template: {spec: {containers: [{args: ["--config-file=/etc/etcd.yml", "--enable-v2"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[1]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: the same with the tag latest
      object: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "quay.io/coreos/etcd:latest"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.7.3 has no flag "enable-v2" (not blocking, as the release is not known, and another may accept it); remove it, as etcd has dropped it along with the v2 API'
    - name: the same with a digest
      object: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "quay.io/coreos/etcd:v3.6.12@sha256:0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.6.12 has no flag "enable-v2" (not blocking, as the release is not known, and another may accept it); remove it, as etcd has dropped it along with the v2 API'
    - name: the same with a product's own tag
      object: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "example.com/gateway:v3.6.12"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.7.3 has no flag "enable-v2" (not blocking, as the release is not known, and another may accept it); remove it, as etcd has dropped it along with the v2 API'
    - name: the same when an annotation names the release
      object: {metadata: {annotations: {admission.etcd.tkestack.io/etcd-version: 3.6.12}}, spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "quay.io/coreos/etcd:latest"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: a tag that makes a stored doubt certain
      stored: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "quay.io/coreos/etcd:latest"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.12"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: a new image for a flag that was sound
      stored: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.12"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
    - name: a workload that an operator owns
      object: {metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Database, name: orders, controller: true}]}, spec: {template: {spec: {containers: [{args: ["--enable-v2=true"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.6.12 has no flag "enable-v2" (not blocking, as a controller owns this StatefulSet); remove it, as etcd has dropped it along with the v2 API'
    - name: a flag of no release, with the tag latest
      object: {spec: {template: {spec: {containers: [{args: ["--new-flag=1"], image: "quay.io/coreos/etcd:latest"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.7.3 has no flag "new-flag" (not blocking, as the release is not known, and another may accept it); remove it, or see etcd --help'
    - name: a patch that names no image
      object: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: null}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.7.3 has no flag "enable-v2" (not blocking, as the container names no image, as in a patch); remove it, as etcd has dropped it along with the v2 API'
    - name: a digest beside a tag that has the flag
      object: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "quay.io/coreos/etcd:v3.5.33@sha256:0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a"}]}}}}
    - name: in a script
      object: {spec: {template: {spec: {containers: [{command: [/bin/sh, -c, "exec etcd --name ${HOSTNAME} --enable-v2"] }]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[2]: etcd 3.6.12 has no flag "enable-v2"; remove it, as etcd has dropped it along with the v2 API'
  flag-value:
    - name: a quota of 8Gi
      object: {spec: {template: {spec: {containers: [{args: ["--quota-backend-bytes=8Gi"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592'
    - name: the same with the tag latest
      object: {spec: {template: {spec: {containers: [{args: ["--quota-backend-bytes=8Gi"], image: "quay.io/coreos/etcd:latest"}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592'
    - name: the same through a variable
      object: {spec: {template: {spec: {containers: [{args: ["--quota-backend-bytes=$(QUOTA)"], env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: QUOTA, value: "8Gi"}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: quota-backend-bytes takes a whole number, not "8Gi"; write 8589934592'
    - name: the same in Bitnami's image
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_QUOTA_BACKEND_BYTES, value: "8Gi"}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].env[1]: ETCD_QUOTA_BACKEND_BYTES takes a whole number, not "8Gi"; write 8589934592'
    - name: the same beside a configuration file
      object: {spec: {template: {spec: {containers: [{args: ["--config-file=/etc/etcd.yml", "--quota-backend-bytes=8Gi"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[1]: quota-backend-bytes takes a whole number, not "8Gi"; remove this entry'
    - name: a shell's variable
      object: {spec: {template: {spec: {containers: [{args: ["--snapshot-count=${COUNT}"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: snapshot-count takes a whole number from 0, not "${COUNT}"; write the variable as $(NAME), because no shell fills in ${NAME} here'
    - name: a variable that is not defined
      object: {spec: {template: {spec: {containers: [{args: ["--snapshot-count=$(COUNT)"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: snapshot-count takes a whole number from 0, not "$(COUNT)", which stays as written because COUNT is not defined; define COUNT under env'
    - name: an empty list of cipher suites
      object: {spec: {template: {spec: {containers: [{args: ["--cipher-suites="]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: cipher-suites has an empty value, which etcd refuses; give it a value, or remove it'
    - name: a number for a string, as ETCD_CFG_
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_CFG_INITIAL_CLUSTER_TOKEN, value: "1"}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].env[1]: initial-cluster-token must be a string in etcd''s configuration file, but is written there as a whole number; use a value that does not look like a number or a boolean'
    - name: TLS without a certificate
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=https://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[3]: listen-client-urls asks for TLS, but the member has no certificate for it; add cert-file and key-file, or use http'
    - name: TLS whose certificate may be in envFrom
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=https://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"], envFrom: [{configMapRef: {name: etcd}}]}]}}}}
    - name: a variable that may be in envFrom
      object: {spec: {template: {spec: {containers: [{args: ["--snapshot-count=$(COUNT)"], envFrom: [{configMapRef: {name: etcd}}]}]}}}}
    - name: an empty path, which counts as none
      object: {spec: {template: {spec: {containers: [{args: ["--peer-cert-file="]}]}}}}
    - name: a value from a Secret
      object: {spec: {template: {spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCD_MAX_WALS, valueFrom: {secretKeyRef: {name: a, key: b}}}]}]}}}}
  flag-timing:
    - name: a heartbeat too long for the default timeout
      object: {spec: {template: {spec: {containers: [{args: ["--heartbeat-interval=500"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: heartbeat-interval is 500 ms, more than a fifth of the election timeout of 1000 ms; set election-timeout to 2500 or more, or lower heartbeat-interval'
    - name: the same when envFrom may set the timeout
      object: {spec: {template: {spec: {containers: [{args: ["--heartbeat-interval=500"], envFrom: [{configMapRef: {name: etcd}}]}]}}}}
  flag-env-conflict:
    - name: a flag and its variable
      object: {spec: {template: {spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCD_DATA_DIR, value: "/var/lib/etcd"}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].env[1]: etcd exits when ETCD_DATA_DIR is set beside the flag data-dir, which spec.template.spec.containers[0].command sets; remove the variable'
    - name: a flag whose variable Bitnami's script exports
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}], args: [/opt/bitnami/scripts/etcd/run.sh, --log-level=warn]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[1]: etcd exits when the flag log-level is set beside ETCD_LOG_LEVEL, which Bitnami''s script sets; remove the flag'
    - name: the same pair with the tag latest, which may be 3.3
      object: {spec: {template: {spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCD_DATA_DIR, value: "/var/lib/etcd"}], image: "quay.io/coreos/etcd:latest"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].env[1]: etcd exits when ETCD_DATA_DIR is set beside the flag data-dir, which spec.template.spec.containers[0].command sets (not blocking, as the release is not known, and another may accept it); remove the variable'
    - name: a variable that may not exist
      object: {spec: {template: {spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCD_DATA_DIR, valueFrom: {configMapKeyRef: {name: a, key: b, optional: true}}}]}]}}}}
  flag-bootstrap:
    - name: a listener for clients that is not advertised
      example: true
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--listen-client-urls=http://0.0.0.0:2379"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[1]: listen-client-urls needs advertise-client-urls, or etcd exits; add that with the URL at which clients reach this member'
    - name: a shell's variable for the name
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=${HOSTNAME}", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[7]: initial-cluster has no member named "${HOSTNAME}", which is this member''s name; write the variable as $(NAME), because no shell fills in ${NAME} here'
    - name: another port than in the list
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2390", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[7]: initial-cluster gives this member "http://orders-0.orders:2380", but it advertises "http://orders-0.orders:2390"; give the member the same URLs in both initial-advertise-peer-urls and initial-cluster'
    - name: a list of bare URLs
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=http://orders-0.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[7]: initial-cluster takes NAME=URL for each member, not "http://orders-0.orders:2380"; write each as NAME=http://HOST:PORT, between commas'
    - name: a list and discovery
      object: {spec: {template: {spec: {containers: [{args: ["--discovery-srv=orders.prod.svc"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: discovery-srv cannot be set beside initial-cluster; remove one of them'
    - name: joining a cluster of nobody
      object: {spec: {replicas: 1, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380"], args: [--initial-cluster-state=existing]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: initial-cluster-state is existing, but initial-cluster names no other member to join; if the member has no data yet, write new'
    - name: a name that is not listed, on members that have data
      stored: {}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=other", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].command[7]: initial-cluster has no member named "other", which is this member''s name (not blocking, as a member that already has data skips this check); give the member the same name in both name and initial-cluster'
    - name: the same when an init container may restore data
      object: {spec: {template: {spec: {initContainers: [{name: restore, image: busybox, volumeMounts: [{name: data, mountPath: /data}]}], containers: [{command: [etcd, "--name=other", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].command[7]: initial-cluster has no member named "other", which is this member''s name (not blocking, as a member that already has data skips this check); give the member the same name in both name and initial-cluster'
    - name: a listener and its advertised URL
      example: true
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://orders:2379"]}]}}}}
    - name: no advertised peer URL beside a listener on every address
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
    - name: existing, on a lone member that has data
      stored: {spec: {replicas: 1, template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380"]}]}}}}
      object: {spec: {template: {spec: {containers: [{args: ["--initial-cluster-state=existing"]}]}}}}
  flag-cannot-serve:
    - name: a quota of 8 bytes
      object: {spec: {template: {spec: {containers: [{args: ["--quota-backend-bytes=8"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: quota-backend-bytes is 8 bytes, which an empty database fills, so every write would fail; write the size in bytes, such as 2147483648 for 2 GiB'
  flag-listener:
    - name: peers that are told of a port that is not open to them
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].command[5]: initial-advertise-peer-urls has a URL at which the member does not listen, since listen-peer-urls is "http://localhost:2380" (not blocking, as a Service or a proxy may forward to it); set listen-peer-urls to http://0.0.0.0:2380'
    - name: metrics on the clients' default port
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--listen-metrics-urls=http://0.0.0.0:2379"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[1]: listen-metrics-urls opens port 2379, which listen-client-urls needs; use a free port, such as 2381'
    - name: the node's address
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://$(NODE):2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"], env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: NODE, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[3]: listen-client-urls listens on the node''s address, which the pod does not have; use 0.0.0.0 for all interfaces'
    - name: the node's address on the node's network
      object: {spec: {template: {spec: {hostNetwork: true, containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://$(NODE):2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"], env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: NODE, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}]}]}}}}
    - name: clients on loopback only, which an operator would refuse
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd", "--listen-client-urls=http://127.0.0.1:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
  flag-force-new-cluster:
    - name: with three replicas
      object: {spec: {template: {spec: {containers: [{args: ["--force-new-cluster"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: each of the 3 members would start a cluster of its own, and their data would diverge; remove force-new-cluster, or use it only while replicas is 1'
    - name: with one
      object: {spec: {replicas: 1, template: {spec: {containers: [{args: ["--force-new-cluster"]}]}}}}
  flag-data-dir:
    - name: a data folder beside the claim
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/data", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[2]: data-dir is "/data", outside the claim template "data", so the data is lost whenever the container restarts; mount that volume at "/data"'
    - name: a log outside the claim
      object: {spec: {template: {spec: {containers: [{args: ["--wal-dir=/wal"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: wal-dir is "/wal", which is lost with the pod, and etcd cannot use its data without that log; remove this setting'
    - name: a read-only mount
      object: {spec: {template: {spec: {containers: [{volumeMounts: [{name: data, mountPath: /var/lib/etcd, readOnly: true}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[2]: data-dir is "/var/lib/etcd", on the claim template "data", where etcd may not write; mount a volume there that is not read-only'
    - name: a read-only root and no mount
      object: {spec: {template: {spec: {containers: [{volumeMounts: null, securityContext: {readOnlyRootFilesystem: true}}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[2]: data-dir is "/var/lib/etcd", on the container''s own files, where etcd may not write; mount a volume there that is not read-only'
    - name: a claim that Bitnami's fixed folder is not on
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /data}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_DATA_DIR, value: "/data"}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].volumeMounts[0]: data-dir is "/bitnami/etcd/data", outside the claim template "data", so the data is lost whenever the container restarts; mount that volume at "/bitnami/etcd/data"'
    - name: another folder on the claim
      stored: {}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd/data", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].command[2]: data-dir moves from "/var/lib/etcd" to "/var/lib/etcd/data", so the member would not find its data; keep the folder and its mount as they are, or stop the pods with replicas: 0 before you move the data'
    - name: a subPath
      stored: {}
      object: {spec: {template: {spec: {containers: [{volumeMounts: [{name: data, mountPath: /var/lib/etcd, subPath: etcd}]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].volumeMounts[0]: data-dir moves from "/" on the claim template "data" to "/etcd" on the claim template "data", so the member would not find its data; keep the folder and its mount as they are, or stop the pods with replicas: 0 before you move the data'
    - name: a log of its own for members that have one
      stored: {}
      object: {spec: {template: {spec: {containers: [{args: ["--wal-dir=/var/lib/etcd/wal"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: wal-dir moves from "/var/lib/etcd/member/wal" to "/var/lib/etcd/wal", so the member would not find its data; keep the folder and its mount as they are, or stop the pods with replicas: 0 before you move the data'
    - name: a new name, after which the default folder is called
      stored: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=a-$(POD)", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      deny:
        - 'spec.template.spec.containers[0].volumeMounts[0]: data-dir moves from "/var/lib/etcd/orders-0.etcd" to "/var/lib/etcd/a-orders-0.etcd", so the member would not find its data; keep the folder and its mount as they are, or stop the pods with replicas: 0 before you move the data'
    - name: another folder while every pod is stopped
      stored: {spec: {replicas: 0}}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/lib/etcd/data", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].command[2]: data-dir moves from "/var/lib/etcd" to "/var/lib/etcd/data", so the member would not find its data (not blocking, as the data may have been moved too); keep the folder and its mount as they are, or stop the pods with replicas: 0 before you move the data'
    - name: another folder of the node
      stored: {spec: {volumeClaimTemplates: null, template: {spec: {volumes: [{name: data, hostPath: {path: /srv/etcd}}]}}}}
      object: {spec: {template: {spec: {volumes: [{name: data, hostPath: {path: /mnt/etcd}}]}}}}
      warn:
        - 'spec.template.spec.containers[0].volumeMounts[0]: data-dir moves from "/srv/etcd" on the node to "/mnt/etcd" on the node, so the member would not find its data (not blocking, as the data may have been moved too); keep the folder and its mount as they are, or stop the pods with replicas: 0 before you move the data'
    - name: the folder and its mount moved together
      stored: {}
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/data", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"], volumeMounts: [{name: data, mountPath: /data}]}]}}}}
    - name: a folder under /var/run, which links to its mount
      object: {spec: {template: {spec: {containers: [{command: [etcd, "--name=$(POD)", "--data-dir=/var/run/etcd", "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://$(POD).orders:2379", "--listen-peer-urls=http://0.0.0.0:2380", "--initial-advertise-peer-urls=http://$(POD).orders:2380", "--initial-cluster=orders-0=http://orders-0.orders:2380,orders-1=http://orders-1.orders:2380,orders-2=http://orders-2.orders:2380"], volumeMounts: [{name: data, mountPath: /run/etcd}]}]}}}}
    - name: a log on a second claim
      object: {spec: {volumeClaimTemplates: [{metadata: {name: data}}, {metadata: {name: wal}}], template: {spec: {containers: [{args: ["--wal-dir=/wal"], volumeMounts: [{name: data, mountPath: /var/lib/etcd}, {name: wal, mountPath: /wal}]}]}}}}
    - name: a claim for backups beside data on an emptyDir
      object: {spec: {template: {spec: {volumes: [{name: fast, emptyDir: {medium: Memory}}], containers: [{volumeMounts: [{name: data, mountPath: /backup}, {name: fast, mountPath: /var/lib/etcd}]}]}}}}
  flag-file:
    - name: a certificate that no volume holds
      object: {spec: {template: {spec: {containers: [{args: ["--peer-cert-file=/certs/tls.crt", "--peer-key-file=/var/lib/etcd/tls.key"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: peer-cert-file needs the file "/certs/tls.crt", which the workload does not put into the pod; mount it from a Secret or a ConfigMap'
    - name: the same in an image of one's own
      object: {spec: {template: {spec: {containers: [{args: ["--peer-cert-file=/certs/tls.crt", "--peer-key-file=/certs/tls.key"], image: "mirror.example/etcd:v3.6.12"}]}}}}
  flag-ineffective:
    - name: a compaction mode without a retention
      object: {spec: {template: {spec: {containers: [{args: ["--auto-compaction-mode=revision"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: auto-compaction-mode has no retention, so etcd never compacts; set auto-compaction-retention to a value such as 100000'
    - name: the same when envFrom may set one
      object: {spec: {template: {spec: {containers: [{args: ["--auto-compaction-mode=revision"], envFrom: [{configMapRef: {name: etcd}}]}]}}}}
  setting-ignored:
    - name: a flag beside a configuration file
      example: true
      object: {spec: {template: {spec: {containers: [{command: [etcd, --config-file=/etc/etcd/etcd.yml, --log-level=warn]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].command[2]: etcd ignores log-level, because config-file is set; remove it, and set it in that file'
    - name: a data folder for Bitnami's image
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_DATA_DIR, value: "/bitnami/etcd/other"}]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].env[1]: Bitnami''s script overwrites ETCD_DATA_DIR with /bitnami/etcd/data; remove it, and see that a volume holds that folder'
    - name: a configuration file alone
      example: true
      object: {spec: {template: {spec: {containers: [{command: [etcd, --config-file=/etc/etcd/etcd.yml]}]}}}}
  quota-lowered:
    - name: back to the default quota
      stored: {spec: {template: {spec: {containers: [{args: ["--quota-backend-bytes=8589934592"]}]}}}}
      object: {spec: {template: {spec: {containers: [{args: null}]}}}}
      warn:
        - 'spec.template.spec.containers[0].command: the quota falls from 8 GiB to 2 GiB, and a database above that becomes read-only; first see with etcdctl endpoint status that every member''s database is well below it'
  flag-risky:
    - name: no fsync
      object: {spec: {template: {spec: {containers: [{args: ["--unsafe-no-fsync"]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: unsafe-no-fsync loses acknowledged writes when a node fails; remove it'
  flag-unverified:
    - name: a variable that 3.6 has dropped
      object: {spec: {template: {spec: {containers: [{env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCD_ENABLE_V2, value: "true"}]}]}}}}
      warn:
        - 'spec.template.spec.containers[0].env[1]: etcd 3.6.12 ignores the variable "ETCD_ENABLE_V2"; if it is meant for etcd, remove it, as etcd has dropped it along with the v2 API'
    - name: a variable that only fills in a flag
      object: {spec: {template: {spec: {containers: [{args: ["--max-wals=$(ETCD_KEPT)"], env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: ETCD_KEPT, value: "3"}]}]}}}}
    - name: Bitnami's own variables
      object: {spec: {template: {spec: {containers: [{image: "bitnami/etcd:3.6.4-debian-12-r3", command: null, volumeMounts: [{name: data, mountPath: /bitnami/etcd}], env: [{name: ALLOW_NONE_AUTHENTICATION, value: "yes"}, {name: ETCD_ON_K8S, value: "yes"}, {name: ETCD_ROOT_PASSWORD_FILE, value: "/a"}, {name: ETCD_NAME_FILE, value: "/b"}]}]}}}}
  flag-deprecated:
    - name: a flag that 3.6 drops
      object: {spec: {template: {spec: {containers: [{args: ["--enable-v2=true"], image: "quay.io/coreos/etcd:v3.5.35"}]}}}}
      warn:
        - 'spec.template.spec.containers[0].args[0]: etcd 3.6.16 has no flag enable-v2, and would not start; move any v2 keys to v3, remove it, and see that etcdutl check v2store (of 3.5.32 or a later 3.5) finds none on any member before you upgrade'
  cluster-removed:
    - name: removed
      delete: true
      object: {}
      warn:
        - 'metadata.name: this cluster is no longer in the manifests, so a tool that prunes will delete it, and its volumes may go with it; take a snapshot first, or put the manifest back under the same name and namespace'
  memory-unlimited:
    - name: no resources
      object: {}
      warn:
        - 'spec.template.spec.containers[0].resources.limits[memory]: there is no memory limit, so one large read can use up the memory of the whole node; set spec.template.spec.containers[0].resources.limits[memory] to 2048Mi or more'
    - name: a limit on the whole pod
      object: {spec: {template: {spec: {resources: {limits: {memory: 4Gi}}}}}}
  members-colocated:
    - name: no affinity
      object: {spec: {template: {metadata: {labels: {app: orders}}}}}
      warn:
        - 'spec.template.spec.affinity.podAntiAffinity: nothing keeps the members on different nodes, so the loss of one node can stop the cluster; add a term that selects the label app=orders'
    - name: anti-affinity
      object: {spec: {template: {metadata: {labels: {app: orders}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: orders}}}]}}}}}}
    - name: a spread constraint
      object: {spec: {template: {metadata: {labels: {app: orders}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: orders}}}]}}}}
    - name: a host port
      object: {spec: {template: {spec: {containers: [{ports: [{containerPort: 2379, hostPort: 2379}]}]}}}}
  compaction-off:
    - name: not set
      object: {}
      warn:
        - 'spec.template.spec.containers[0].command: etcd never compacts its history, so unless a client does, the database grows until it is read-only; set auto-compaction-retention to a value such as 1h'
    - name: perhaps set in a ConfigMap
      object: {spec: {template: {spec: {containers: [{envFrom: [{configMapRef: {name: etcd}}]}]}}}}
  version-outdated:
    - name: far behind
      object: {spec: {template: {spec: {containers: [{image: 'quay.io/coreos/etcd:v3.6.0'}]}}}}
      warn:
        - 'spec.template.spec.containers[0].image: v3.6.0 lacks the fixes of 16 patch releases; use v3.6.16 or later'
  protected-dependency:
    - name: the namespace of a protected cluster
      example: Its namespace is deleted
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
      disruption: {way: NAMESPACE_DELETE}
      deny:
        - 'the data of the protected StatefulSet orders is at stake, as its claims go with the namespace; if you do mean to delete it, take a snapshot and remove the label admission.etcd.tkestack.io/protected from that object'
    - name: the namespace of a cluster whose label is false
      example: Its namespace is deleted
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "false"}}}
      disruption: {way: NAMESPACE_DELETE}
    - name: the Service of a protected cluster
      object: {metadata: {labels: {admission.etcd.tkestack.io/protected: "true"}}}
      disruption: {way: SERVICE_DELETE}
      deny:
        - 'the quorum of the protected StatefulSet orders is at stake, as its members find each other through this Service; if you do mean to delete it, take a snapshot and remove the label admission.etcd.tkestack.io/protected from that object'
  quorum-at-stake:
    - name: an eviction while another member is down
      example: orders-0 is evicted while orders-2 is down
      object: {}
      disruption: {way: EVICTION, down: [2]}
      deny:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
    - name: an eviction while all are up
      example: orders-0 is evicted while the others are up
      object: {}
      disruption: {way: EVICTION}
    - name: a member that is down itself
      object: {}
      disruption: {way: EVICTION, down: [0], turns: [1]}
    - name: a cluster that has lost its majority
      object: {}
      disruption: {way: POD_DELETE, down: [1, 2]}
    - name: turns do not count as a lost majority
      object: {}
      disruption: {way: EVICTION, turns: [1, 2]}
      deny:
        - 'the quorum of etcd is at stake, as only 0 of its 3 members would stay up where 2 are needed (orders-1 and orders-2 are about to go); try again once they are all ready'
    - name: a member whose claim is deleted
      object: {}
      disruption: {way: POD_DELETE, deletedClaims: [1]}
      deny:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-1 has a deleted claim); take a snapshot, and then replace orders-1 first, with etcdctl member remove, a new pod and etcdctl member add'
    - name: a request that other requests have outrun
      object: {}
      disruption: {way: EVICTION, crowded: true}
      deny:
        - 'the quorum of etcd is at stake, as many requests are taking its members away at once; try again once they are all ready'
    - name: a rollout
      object: {}
      disruption: {way: ROLLOUT, down: [2]}
      deny:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first; if the new template repairs it, run kubectl -n prod delete pod orders-2'
    - name: a rollout in which a deleted pod would keep the old template
      object: {spec: {updateStrategy: {type: RollingUpdate}}}
      disruption: {way: ROLLOUT, down: [2]}
      deny:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first; if the new template repairs it, run kubectl -n prod patch statefulset orders -p ''{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}'' && kubectl -n prod delete pod orders-2'
    - name: a forced drain
      object: {}
      disruption: {way: POD_DELETE, down: [2], forced: true}
      warn:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down) (not blocking, as the pod''s node is being drained by force); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
    - name: members on one node
      object: {}
      disruption: {way: EVICTION, down: [2], oneNode: true}
      warn:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down) (not blocking, as all members are on the node node-a); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
    - name: the eviction of an owned workload
      object: {metadata: {ownerReferences: [{kind: Database, name: orders}]}}
      disruption: {way: EVICTION, down: [2]}
      deny:
        - 'the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
    - name: a cluster of one
      object: {spec: {replicas: 1}}
      disruption: {way: EVICTION}
      warn:
        - 'the quorum of etcd is at stake, as no other member would stay up (not blocking, as a cluster of 1 has no member to spare); run 3 members if etcd must take writes meanwhile'
    - name: scaling down while a member is down
      object: {}
      disruption: {way: SCALE, leaving: [2], down: [0]}
      deny:
        - 'spec.replicas: the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed (orders-0 is down); wait until orders-0 is ready, or repair it first, starting with kubectl -n prod describe pod orders-0'
    - name: scaling below a majority
      object: {}
      disruption: {way: SCALE, leaving: [1, 2]}
      deny:
        - 'spec.replicas: the quorum of etcd is at stake, as only 1 of its 3 members would stay up where 2 are needed; remove one member at a time, each with etcdctl member remove before you lower replicas'
  data-at-stake:
    - name: a claim while another member is down
      example: The claim of orders-0 is deleted while orders-2 is down
      object: {}
      disruption: {way: CLAIM_DELETE, down: [2]}
      deny:
        - 'the data of etcd is at stake, as only 1 of its 3 members would be up to hold it where 2 are needed (orders-2 is down); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
    - name: the claim of a broken member
      example: The claim of orders-0 is deleted while the others are up
      object: {}
      disruption: {way: CLAIM_DELETE, down: [0]}
    - name: members on one node are no exception
      object: {}
      disruption: {way: CLAIM_DELETE, turns: [1], oneNode: true}
      deny:
        - 'the data of etcd is at stake, as only 1 of its 3 members would be up to hold it where 2 are needed (orders-1 is about to go); try again once they are all ready'
    - name: a cluster of one
      object: {spec: {replicas: 1}}
      disruption: {way: CLAIM_DELETE}
      deny:
        - 'the data of etcd is at stake, as no other member would be up to hold it; if you do mean to delete this etcd, take a snapshot and delete its workload first'
    - name: a cluster that is scaled to 0
      object: {spec: {replicas: 0}}
      disruption: {way: CLAIM_DELETE}
      deny:
        - 'the data of etcd is at stake, as it is scaled to 0, so no member would be up to hold it; if you do mean to delete this etcd, take a snapshot and delete its workload first'
    - name: an owned workload
      object: {metadata: {ownerReferences: [{kind: Database, name: orders}]}}
      disruption: {way: CLAIM_DELETE, down: [2]}
      warn:
        - 'the data of etcd is at stake, as only 1 of its 3 members would be up to hold it where 2 are needed (orders-2 is down) (not blocking, as an operator owns the workload, and may be restoring it); wait until orders-2 is ready, or repair it first, starting with kubectl -n prod describe pod orders-2'
  guard-limited:
    - name: members without a readiness probe
      example: orders-0 is evicted, and etcd has no readiness probe
      object: {}
      disruption: {way: EVICTION, unprobed: true}
      warn:
        - 'etcd has no readiness probe, so the guard counts a member as up once its container has started; add a probe that asks for /readyz, or for /health before etcd 3.5.11'
    - name: members with a probe on different nodes
      example: orders-0 is evicted, and etcd has a readiness probe
      object: {}
      disruption: {way: EVICTION}
    - name: members on one node
      object: {}
      disruption: {way: EVICTION, oneNode: true}
      warn:
        - 'the guard never holds such a request, as all members are on the node node-a; see to it yourself that a majority of the members stays up'
    - name: more members in the list than replicas
      object: {spec: {replicas: 2}}
      disruption: {way: EVICTION}
      warn:
        - 'initial-cluster lists 3 members, but the guard counts only the 2 replicas; check with etcdctl member list that the others were removed'
  quorum-lost:
    - name: two of three members are down
      example: Two of three members are down
      object: {}
      health: {0: {leader: false}, 1: {trouble: is not ready (CrashLoopBackOff)}, 2: {trouble: is not ready (CrashLoopBackOff)}}
      deny:
        - 'etcd has no quorum and takes no writes, as orders-0 has no leader, orders-1 is not ready (CrashLoopBackOff) and orders-2 is not ready (CrashLoopBackOff); bring the members back with their data, starting with kubectl -n prod describe pod orders-1; restore a snapshot only if a majority has lost its data'
    - name: one of three is down
      example: One of three is down
      object: {}
      health: {2: {trouble: is not ready (CrashLoopBackOff)}}
    - name: the pods are ready, but none has a leader
      object: {}
      health: {all: {leader: false}}
      deny:
        - 'etcd has no quorum and takes no writes, as orders-0 has no leader, orders-1 has no leader and orders-2 has no leader; bring the members back with their data; restore a snapshot only if a majority has lost its data'
    - name: the cluster is still starting
      object: {}
      health: {all: {trouble: is not ready, starting: true}}
    - name: it is scaled to 0
      object: {spec: {replicas: 0}}
      health: {}
    - name: an operator owns it
      object: {metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Database, name: orders}]}}
      health: {all: {trouble: is not ready}}
      deny:
        - 'etcd has no quorum and takes no writes, as orders-0 is not ready, orders-1 is not ready and orders-2 is not ready; bring the members back with their data, starting with kubectl -n prod describe pod orders-0; restore a snapshot only if a majority has lost its data'
    - name: the only member that answers has no leader
      object: {}
      health: {0: {leader: false}, 1: {unasked: true}, 2: {unasked: true}}
      deny:
        - 'etcd has no quorum and takes no writes, as orders-0 has no leader, orders-1 does not answer and orders-2 does not answer; bring the members back with their data; restore a snapshot only if a majority has lost its data'
  member-down:
    - name: one of three members is down
      example: One of three members is down
      object: {}
      health: {2: {trouble: is not ready (CrashLoopBackOff)}}
      warn:
        - 'orders-2 is not ready (CrashLoopBackOff), so no other member may fail; repair that before you restart or change anything else, starting with kubectl -n prod describe pod orders-2; if a member is gone for good, use etcdctl member remove'
    - name: all members are up
      example: All members are up
      object: {}
      health: {}
    - name: a fourth was added, and has never started
      object: {}
      health: {listed: 4}
      warn:
        - 'the member 3 has never started, so no other member may fail; repair that before you restart or change anything else; if a member is gone for good, use etcdctl member remove'
    - name: one of five has no leader
      object: {spec: {replicas: 5}}
      health: {4: {leader: false}}
      warn:
        - 'orders-4 has no leader, so only 1 more may fail; repair that before you restart or change anything else; if a member is gone for good, use etcdctl member remove'
  alarm-raised:
    - name: the database is full
      example: The database is full
      object: {}
      health: {all: {alarm: NOSPACE}}
      deny:
        - 'the alarm NOSPACE is raised, so etcd takes no writes; if your keys alone fill it, first raise quota-backend-bytes, or delete keys and audit again; then run etcdctl compact --physical 500, etcdctl defrag --cluster and etcdctl alarm disarm'
    - name: no alarm is raised
      example: No alarm is raised
      object: {}
      health: {}
    - name: a member is corrupt
      object: {}
      health: {1: {alarm: CORRUPT}}
      deny:
        - 'the alarm CORRUPT is raised, so etcd serves no keys; find the member with etcdctl alarm list, replace it with etcdctl member remove, an empty data folder and etcdctl member add, and then run etcdctl alarm disarm'
    - name: etcd 3.4 does not name its alarm
      object: {}
      health: {all: {alarm: ""}}
      warn:
        - 'etcd has a leader but says that it is unhealthy, which means that an alarm is raised (not blocking, as this release does not give the reason); see which with etcdctl alarm list'
  quota-near:
    - name: the database has 1,800 MiB, of which 300 are in use
      example: The database has 1,800 MiB, of which 300 are in use
      object: {}
      health: {1: {mib: 1800, mibInUse: 300}}
      warn:
        - 'the database of orders-1 fills 87% of its quota of 2 GiB, and etcd stops taking writes when it is full; run etcdctl defrag on one member at a time, which frees about 1.5 GiB'
    - name: the database has 1,638 MiB
      example: The database has 1,638 MiB
      object: {}
      health: {all: {mib: 1638}}
    - name: it is full of old revisions
      object: {}
      health: {all: {mib: 1639}}
      warn:
        - 'the database of orders-0 fills 80% of its quota of 2 GiB, and etcd stops taking writes when it is full; drop the old revisions with etcdctl compact --physical 500, and then run etcdctl defrag on one member at a time; if that frees too little, raise quota-backend-bytes'
    - name: it is full of keys
      object: {}
      health: {all: {mib: 1800, keys: 499}}
      warn:
        - 'the database of orders-0 fills 87% of its quota of 2 GiB, and etcd stops taking writes when it is full; delete keys or raise quota-backend-bytes, as neither compaction nor defragmentation would help'
  cluster-split:
    - name: one member has founded a cluster of its own
      example: One member has founded a cluster of its own
      object: {}
      health: {0: {cluster: 5e1f0a77b3c94d02}}
      deny:
        - 'the members are not one cluster, so clients see different data: orders-0 is in the cluster 5e1f0a77b3c94d02 with 3 listed, orders-1 is in the cluster cdf818194e3a8c32 with 3 listed and orders-2 is in the cluster cdf818194e3a8c32 with 3 listed; stop the clients, take a snapshot of each part, and keep the part with the right data; add each other member to it with etcdctl member add and an empty data folder, after etcdctl member remove if it is still listed there'
    - name: all are in one cluster
      example: All are in one cluster
      object: {}
      health: {}
  settings-drift:
    - name: one member still runs 3.5.21
      example: One member still runs 3.5.21
      object: {}
      health: {2: {version: 3.5.21}}
      warn:
        - 'orders-2 runs with etcd 3.5.21, but the manifest says 3.6.12, so the next restart changes the release; correct the manifest if that is an earlier minor release or skips one, and otherwise take a snapshot and restart them one at a time'
    - name: all run what the manifest says
      example: All run what the manifest says
      object: {}
      health: {}
    - name: the quota has been lowered
      object: {spec: {template: {spec: {containers: [{args: [--quota-backend-bytes=1073741824]}]}}}}
      health: {}
      warn:
        - 'orders-0, orders-1 and orders-2 run with a quota of 2147483648 bytes, but the manifest has a quota of 1073741824 bytes, so the next restart changes it; restart them one at a time if that is meant, or else correct the manifest'
    - name: the quota has been lowered below the database
      object: {spec: {template: {spec: {containers: [{args: [--quota-backend-bytes=1073741824]}]}}}}
      health: {all: {mib: 1500}}
      warn:
        - 'orders-0, orders-1 and orders-2 run with a quota of 2147483648 bytes, but the manifest has a quota of 1073741824 bytes, which the database exceeds, so etcd stops taking writes after the next restart; raise quota-backend-bytes before a member restarts'
    - name: a member was never removed
      object: {}
      health: {listed: 4}
      warn:
        - 'etcd has 4 members, but the manifest has 3; compare it with etcdctl member list, and correct whichever is wrong'
  certificate-expiring:
    - name: a certificate expired yesterday
      example: A certificate expired yesterday
      object: {}
      health: {0: {daysLeft: -1}}
      deny:
        - 'the certificate on port 2379 of orders-0 expired at 2029-12-31T00:00:00Z; replace its files with a renewed one, which etcd reads without a restart'
    - name: the certificates have 31 days left
      example: The certificates have 31 days left
      object: {}
      health: {all: {daysLeft: 31}}
    - name: they have 29 days left
      object: {}
      health: {all: {daysLeft: 29}}
      warn:
        - 'the certificate on port 2379 of orders-0, port 2379 of orders-1 and port 2379 of orders-2 expires at 2030-01-30T00:00:00Z (not blocking, as it is still valid); replace its files with a renewed one, which etcd reads without a restart'
  claim-terminating:
    - name: one member's claim has been deleted
      example: One member's claim has been deleted
      object: {}
      health: {1: {deletedClaim: true}}
      warn:
        - 'the claim data-orders-1 has been deleted, so orders-1 loses its data when its pod is next replaced; take a snapshot now, and set persistentVolumeReclaimPolicy to Retain on the claim''s volume to keep the data'
    - name: no claim has been deleted
      example: No claim has been deleted
      object: {}
      health: {}
  rollout-stalled:
    - name: the first new pod keeps crashing
      example: The first new pod keeps crashing
      object: {}
      health: {rollingOut: true, 2: {trouble: is not ready (CrashLoopBackOff)}}
      warn:
        - 'the rollout has not reached every pod, and waits for orders-2, which is not ready (CrashLoopBackOff); correct the template or roll it back, and then delete that pod, as the controller may not replace one that is not ready'
    - name: the first new pod has just started
      example: The first new pod has just started
      object: {}
      health: {rollingOut: true, 2: {trouble: is not ready, starting: true}}
  quota-below-database:
    - name: the database has 1,500 MiB
      example: The database has 1,500 MiB
      stored: {}
      object: {spec: {template: {spec: {containers: [{args: [--quota-backend-bytes=1073741824]}]}}}}
      health: {all: {mib: 1500}}
      deny:
        - 'spec.template.spec.containers[0].args[0]: the quota of 1 GiB is below the 1.5 GiB that the database of orders-0 has now, so etcd would stop taking writes; keep a higher quota, or first shrink the database with etcdctl compact and etcdctl defrag'
    - name: the database has 300 MiB
      example: The database has 300 MiB
      stored: {}
      object: {spec: {template: {spec: {containers: [{args: [--quota-backend-bytes=1073741824]}]}}}}
      health: {all: {mib: 300}}
  upgrade-unhealthy:
    - name: one member is down
      example: One member is down
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.14"}]}}}}
      health: {2: {trouble: is not ready (CrashLoopBackOff)}}
      deny:
        - 'spec.template.spec.containers[0].image: an upgrade restarts every member, but orders-2 is not ready (CrashLoopBackOff); repair that first; etcd-admission audit says how'
    - name: all members are up
      example: All members are up
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.14"}]}}}}
      health: {}
    - name: an alarm is raised
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.14"}]}}}}
      health: {all: {alarm: NOSPACE}}
      deny:
        - 'spec.template.spec.containers[0].image: an upgrade restarts every member, but the alarm NOSPACE is raised; repair that first; etcd-admission audit says how'
    - name: the last rollout is stuck
      stored: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.5.33"}]}}}}
      object: {spec: {template: {spec: {containers: [{image: "quay.io/coreos/etcd:v3.6.14"}]}}}}
      health: {rollingOut: true, 2: {trouble: is not ready (CrashLoopBackOff)}}
      warn:
        - 'spec.template.spec.containers[0].image: an upgrade restarts every member, but orders-2 is not ready (CrashLoopBackOff) (not blocking, as the new release may be the repair); repair that first; etcd-admission audit says how'

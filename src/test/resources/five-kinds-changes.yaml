# Changes to the repository in five-kinds, for RenderedChartsIT. `run` makes the change. `exit` is the exit code of check, by
# default 0. `says` and `never` list texts of its output.
- name: a good change to each
  run: |
    sed -i s/5000/6000/ flux/release.yaml scripted/settings.yaml compose/etcd.env hosts/*/etcd.conf
    sed -i s/3.5.21/3.6.5/ argo/production.yaml
  says: ["7 checked, 0 denied"]
- name: a bad value in each
  run: |
    sed -i s/5000/5k/ flux/release.yaml scripted/settings.yaml compose/etcd.env hosts/b/etcd.conf
    echo 'quota: 8Gi' >> argo/production.yaml
  exit: 1
  says:
    - "flux/release.yaml:13: deny: store/kv: "
    - "argo/production.yaml:3: deny: registry/registry: "
    - "scripted/settings.yaml:14: deny: default/locks: "
    - "compose/etcd.env:1: deny: "
    - "hosts/b/etcd.conf:4: deny: "
    - "7 checked, 5 denied"
- name: a moved data folder in each
  run: |
    echo '    dataDir: /var/lib/etcd/new' >> flux/values.yaml
    sed -i s,etcd/registry,etcd/new, argo/production.yaml
    sed -i s,etcd/data,etcd/new, scripted/settings.yaml
    sed -i s,=/data,=/data/new, compose/compose.yaml
    sed -i s,lib/etcd,lib/new, hosts/a/etcd.service
  exit: 1
  says: ["flux/values.yaml:8: deny: ", "argo/production.yaml:2: deny: ", "scripted/settings.yaml:10: deny: ", "compose/compose.yaml:4: deny: ", "hosts/a/etcd.service:4: deny: ", "7 checked, 5 denied"]
- name: a downgrade of each
  run: |
    sed -i s/2.x/1.0.0/ flux/release.yaml
    sed -i s/3.5.21/3.4.37/ argo/production.yaml scripted/statefulset.yaml compose/compose.yaml hosts/c/etcd.service
  exit: 1
  says: ["flux/release.yaml:1: deny: ", "argo/production.yaml:1: deny: ", "[version-downgrade]", "7 checked, 5 denied"]
- name: a member that takes another's address
  run: sed -i s/ADDRESS=192.0.2.3/ADDRESS=192.0.2.2/ hosts/c/etcd.conf
  exit: 1
  says: ['listen-peer-urls has "192.0.2.2:2380", and so has that of hosts/b/etcd.service']
- name: a change of the chart in the repository
  run: "sed -i s/2147483648/2Gi/ charts/etcd/values.yaml"
  exit: 1
  says: ["charts/etcd/values.yaml:3: deny: registry/registry: ", "1 denied"]
- name: inline values win over valuesFrom, and parameters over files
  run: |
    sed -i s/4294967296/4Gi/ flux/values.yaml
    echo '    quota: "4294967296"' >> flux/release.yaml
    echo 'quota: 8Gi' >> argo/production.yaml
    echo '        - {name: quota, value: "4294967296", forceString: true}' >> argo/application.yaml
  says: ["7 checked, 0 denied"]
- name: a post-renderer's image
  run: "echo '  postRenderers: [{kustomize: {images: [{name: quay.io/coreos/etcd, newTag: v3.5.21}]}}]' >> flux/release.yaml"
  exit: 1
  says: ["[version-downgrade]"]
- name: a variable that Flux fills in after the build
  run: "sed -i 's/5000/${SNAPSHOT_COUNT}/' flux/release.yaml"
  never: [deny]
- name: a new release name leaves the old etcd behind
  run: "echo '  releaseName: other' >> flux/release.yaml"
  says: ["store/kv: ", "[cluster-removed]"]
- name: a version that the source lacks is unread
  run: sed -i s/2.x/9.x/ flux/release.yaml
  exit: 2
  says: ["store/kv: this etcd is unread: its chart cannot be fetched"]
  never: [cluster-removed]
- name: another chart that cannot be fetched is a note
  run: "sed 's/name: kv/name: web/; s/chart: etcd/chart: web/' flux/release.yaml > flux/web.yaml"
  says: ["flux/web.yaml:1: note: this chart is not checked for an etcd"]
- name: a file of values outside the repository is not read
  run: |
    echo 'quota: hunter2' > ../outside.yaml
    ln -s ../../outside.yaml argo/link.txt
    sed -i 's,production.yaml,link.txt,' argo/application.yaml
  exit: 2
  says: ["registry: this etcd is unread"]
  never: [hunter2]
- name: a large number that Helm respells
  run: "echo 'quota: 8589934592' >> argo/production.yaml"
  exit: 1
  says: ["argo/production.yaml:3: deny: ", "write 8589934592, in quotes if it is a value for Helm"]
- name: a mistyped path of a chart that ran etcd
  run: sed -i s,charts/etcd,charts/other, argo/application.yaml
  exit: 2
  says: ['argocd/registry: this etcd is unread: this repository has no chart at "charts/other"']

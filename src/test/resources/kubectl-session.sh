#!/bin/sh
# What a person might do with kubectl, as a transcript. Run it in an empty folder, with namespaces prod and dev.
set -u

# Shows the exit code and all output.
same() {
  echo "\$ $*"
  kubectl -n prod "$@" 2>&1
  echo "exit $?"
}

# For errors that each server words itself: the exit code, and the given words if the message has them.
fails() {
  words=$1
  shift
  echo "\$ $*"
  kubectl -n prod "$@" >output 2>&1
  echo "exit $?, says: $(grep -o -m1 -e "$words" output | head -1)"
}

show() {
  same get etcd "$1" -o 'jsonpath={.metadata.generation} {.metadata.labels} {.metadata.finalizers} {.spec} {.status}{"\n"}'
}

cluster() {
  cat >"$1.yaml" <<END
apiVersion: etcd.tkestack.io/v1alpha1
kind: EtcdCluster
metadata: $2
spec: $3
END
}

merge() {
  name=$1
  patch=$2
  shift 2
  same patch etcd "$name" --type merge -p "$patch" "$@"
}

members() {
  for index in "$@"; do
    printf '{"id":1027665774393297543%s,"name":"orders-etcd-%s","role":"Follower","version":"3.5.33"}\n' "$index" "$index"
  done | paste -sd,
}

sound='secure: {tls: {autoTLSCert: {autoGenerateServerCert: true, autoGeneratePeerCert: true, autoGenerateClientCert: true}}},
  template: {resources: {requests: {cpu: 1}},
  persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}}'

echo '# apply and diff'
same get etcd
cluster orders '{name: orders}' "{size: 3, version: v3.5.33, $sound}"
same apply -f orders.yaml --dry-run=server
same get etcd orders
same apply -f orders.yaml
kubectl -n prod get etcd orders -w --output-watch-events -v=6 \
  -o 'jsonpath={.type} {.object.metadata.generation} {.object.spec.size} {.object.status.phase}{"\n"}' >events 2>events.log &
watcher=$!
kubectl -n prod get etcd -l team=data -w --output-watch-events >table 2>&1 &
table_watcher=$!
trap 'kill $watcher $table_watcher' EXIT
# kubectl would miss a change made before its watch is open.
until grep -qs 'watch=true.*status="200' events.log; do sleep 0.1; done
cluster orders '{name: orders}' "{size: 3, version: 3.5.33, $sound}"
same apply -f orders.yaml
same apply -f orders.yaml
same diff -f orders.yaml
cluster orders '{name: orders}' "{size: 3, version: 3.5.33, clientPort: 2379, $sound}"
echo '$ diff'
kubectl -n prod diff -f orders.yaml | grep '^[-+] '
same create -f orders.yaml
same get etcd orders -o yaml

echo '# refusals'
cluster bad '{name: bad}' '{size: 9, template: {extraArgs: [quota-backend-bytes=8Gi]}}'
same apply -f bad.yaml
cluster bad '{name: bad}' '{size: "3"}'
same apply -f bad.yaml
cluster bad '{name: bad}' '{version: 3.5.33}'
fails 'spec.size' apply -f bad.yaml
cluster bad '{name: bad}' '{size: 3, sise: 5}'
fails 'unknown field "spec.sise"' apply -f bad.yaml
cluster bad '{name: Bad_Name}' '{size: 3}'
fails 'is invalid: metadata.name' apply -f bad.yaml

echo '# get and label'
cluster scratch '{name: scratch}' '{size: 1}'
same apply -f scratch.yaml
same apply -f scratch.yaml -n dev
cluster generated '{generateName: gen-, labels: {made: up}}' "{size: 3, version: 3.5.33, $sound}"
same create -f generated.yaml -n dev
same label etcd orders team=data
fails 'is invalid: metadata.labels' patch etcd orders --type merge -p '{"metadata":{"labels":{"team":"a b"}}}'
same get etcd
same get etcd -A --chunk-size=1
same get etcd -l team --show-labels
same get etcd -A --field-selector metadata.name=scratch -o name
fails 'field label not supported' get etcd --field-selector spec.size=3

echo '# patch and replace'
same patch etcd orders --type json -p '[{"op":"add","path":"/spec/template/extraArgs","value":["snapshot-count=5000"]}]'
fails 'invalid' patch etcd orders --type json -p '[{"op":"test","path":"/spec/size","value":5}]'
same patch etcd orders --type json -p '[{"op":"test","path":"/spec/template/labels","value":null},
  {"op":"replace","path":"/spec/template/labels","value":{"a":"b"}},
  {"op":"add","path":"/spec/template/extraArgs/-1","value":"max-wals=6"},
  {"op":"move","from":"/spec/template/extraArgs/-2","path":"/spec/template/extraArgs/-1"}]'
fails 'strategic-merge-patch+json is not supported' patch etcd orders -p '{"spec":{"size":5}}'
merge orders '{"spec":{"size":3}}'
merge orders '{"status":{"phase":"Ignored"}}'
merge orders '{"spec":{"size":5}}' --dry-run=server
merge absent '{}'
kubectl -n prod get etcd orders -o yaml >stale.yaml
same annotate etcd orders note=newer
fails '(Conflict).*the object has been modified' replace -f stale.yaml
kubectl -n prod get etcd -o yaml | sed 's/note: newer/note: replaced/' >list.yaml
same replace -f list.yaml
show orders

echo '# status and wait'
kubectl -n prod wait etcd/orders '--for=jsonpath={.status.phase}=Running' --timeout=60s >waited 2>&1 &
waiter=$!
merge orders "{\"spec\":{\"size\":7},\"status\":{\"phase\":\"Running\",\"members\":[$(members 0 1 2)]}}" --subresource status
wait $waiter
cat waited
fails 'status.phase' patch etcd orders --subresource status --type merge -p '{"status":{"phase":1}}'
same wait etcd/orders --for=condition=Ready --timeout=1s
show orders

echo '# scale, learners and upgrades'
same scale etcd orders --replicas 9
same scale etcd orders --replicas 4 --current-replicas 2
same scale etcd orders --replicas 5 --current-replicas 3
same scale etcd orders --replicas 3
same get etcd orders --subresource scale -o 'jsonpath={.apiVersion} {.kind} {.spec}{"\n"}'
merge orders '{"spec":{"learners":["1"]}}'
merge orders '{"spec":{"size":4,"learners":["3"]}}'
merge orders '{"spec":{"version":"3.4.13"}}'
merge orders '{"spec":{"version":"3.7.1"}}'
show orders

echo '# explain'
same explain etcd.spec.size
same explain etcd.spec.template.extraArgs
same api-resources --api-group etcd.tkestack.io

echo '# delete'
same label etcd orders admission.etcd.tkestack.io/protected=true
same delete etcd orders
merge orders '{"metadata":{"labels":{"admission.etcd.tkestack.io/protected":null},"finalizers":["example.com/backup"]}}'
same delete etcd orders --dry-run=server
same delete etcd orders --wait=false
show orders
fails 'is invalid: metadata.finalizers' patch etcd orders --type merge -p '{"metadata":{"finalizers":["example.com/more"]}}'
kubectl -n prod wait etcd/orders --for=delete --timeout=60s >/dev/null 2>&1 &
waiter=$!
merge orders '{"metadata":{"finalizers":null}}'
wait $waiter
echo "waited for the deletion: exit $?"
same delete etcd orders
same delete etcd scratch
same delete etcd --all -n dev
same get etcd -A

echo '# watches'
until grep -q DELETED events && grep -q DELETED table; do sleep 0.1; done
cat events table

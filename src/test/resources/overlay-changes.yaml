# Changes that check --since --render judges. Each case has a folder and a cluster's name of its own in one repository.
# "before" and "change" are scripts with the functions of ChangeScripts. "blocked" lists the denials and errors, and
# "checked" is the number of objects that are judged.

dropped-from-resources:
  before: "etcd app/e.yaml; fault app/e.yaml; echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}' >app/c.yaml; kustomization app 'resources: [c.yaml, e.yaml]'"
  change: "kustomization app 'resources: [c.yaml]'"
  blocked: [app delete-protected]
  checked: 2
dropped-and-put-aside:
  before: "etcd app/e.yaml; kustomization app 'resources: [e.yaml]'"
  change: "kustomization app 'resources: []'; mkdir app/off; mv app/e.yaml app/off"
  blocked: [app delete-protected]
  checked: 2
forgotten-by-a-new-kustomization:
  before: etcd app/e.yaml
  change: "kustomization app 'resources: []'"
  blocked: [app/e.yaml delete-protected]
  checked: 2
listed-by-a-new-kustomization:
  before: etcd app/e.yaml; fault app/e.yaml
  change: "kustomization app 'resources: [e.yaml]'"
  checked: 1
kustomization-removed-from-its-files:
  before: "etcd app/e.yaml; kustomization app 'resources: [e.yaml]'"
  change: rm app/kustomization.yaml
  checked: 1
kustomization-removed-with-its-tag:
  before: "etcd app/e.yaml; downgrade app/e.yaml; kustomization app 'resources: [e.yaml]' \"$(tag 3.6.14)\""
  change: rm app/kustomization.yaml
  blocked: [app/e.yaml version-downgrade]
  checked: 1

last-overlay-deleted:
  before: &overlay "etcd base/e.yaml; kustomization base 'resources: [e.yaml]'; kustomization prod 'resources: [../base]'"
  change: rm -r prod
  blocked: [prod delete-protected]
  checked: 2
last-overlay-deleted-and-base-moved:
  before: *overlay
  change: rm -r prod; mkdir lib; mv base lib
  blocked: [prod delete-protected]
  checked: 2
one-of-two-equal-overlays-deleted:
  before: "etcd base/e.yaml; kustomization base 'resources: [e.yaml]'; for o in eu us; do kustomization $o 'resources: [../base]'; done"
  change: rm -r us; mv eu europe
  blocked: [us delete-protected]
  checked: 2
overlay-renamed:
  before: *overlay
  change: mv prod production
  checked: 1
overlay-renamed-and-downgraded:
  before: *overlay
  change: mv prod production; tag 3.5.21 >>production/kustomization.yaml
  blocked: [production version-downgrade]
  checked: 1
base-renamed:
  before: *overlay
  change: "mv base common; kustomization prod 'resources: [../common]'"
  checked: 1
base-merged-into-its-overlay:
  before: *overlay
  change: mv base/* prod; rmdir base
  checked: 1
older-cluster-of-the-same-name-added:
  before: *overlay
  change: "kustomization lab 'resources: [../base]' \"$(tag 3.5.21)\""
  checked: 2
base-downgraded:
  before: *overlay
  change: downgrade base/e.yaml
  blocked: [prod version-downgrade]
  checked: 1

first-overlay:
  before: &base "etcd base/e.yaml; kustomization base 'resources: [e.yaml]'"
  change: "kustomization prod 'resources: [../base]'"
  checked: 1
first-overlay-with-a-namespace:
  before: *base
  change: "kustomization prod 'resources: [../base]' 'namespace: prod'"
  checked: 1
first-overlay-downgrades:
  before: *base
  change: "kustomization prod 'resources: [../base]' \"$(tag 3.5.21)\""
  blocked: [prod version-downgrade]
  checked: 1
first-overlay-takes-over-the-tag:
  before: *base
  change: "downgrade base/e.yaml; kustomization prod 'resources: [../base]' \"$(tag 3.6.14)\""
  checked: 1
first-overlay-hides-a-downgrade:
  before: *base
  change: "downgrade base/e.yaml; kustomization dr 'resources: [../base]' 'namespace: dr' \"$(tag 3.6.14)\""
  blocked: [base version-downgrade]
  checked: 2
base-split-off-with-a-new-namespace:
  before: *base
  change: "mv base lib; kustomization base 'resources: [../lib]' 'namespace: other'"
  blocked: [base delete-protected]
  checked: 2
faulty-overlay-wrapped:
  before: "etcd base/e.yaml; fault base/e.yaml; kustomization base 'resources: [e.yaml]'; kustomization prod 'resources: [../base]'"
  change: "kustomization all 'resources: [../prod]'"
  checked: 1

included-overlay-downgraded:
  before: &chain "etcd base/e.yaml; kustomization base 'resources: [e.yaml]'; kustomization prod 'resources: [../base]'; kustomization dr 'resources: [../prod]' 'namespace: dr' \"$(tag 3.6.14)\""
  change: tag 3.5.21 >>prod/kustomization.yaml
  blocked: [prod version-downgrade]
  checked: 2
included-overlay-renamed-and-downgraded:
  before: *chain
  change: mv prod live; sed -i s/prod/live/ dr/kustomization.yaml; tag 3.5.21 >>live/kustomization.yaml
  blocked: [live version-downgrade]
  checked: 2
layer-without-a-namespace-removed:
  before: *chain
  change: rm -r prod; sed -i s/prod/base/ dr/kustomization.yaml
  checked: 1
included-overlay-with-a-namespace-removed:
  before: "etcd base/e.yaml; kustomization base 'resources: [e.yaml]'; kustomization prod 'resources: [../base]' 'namespace: prod'; kustomization dr 'resources: [../prod]' 'namespace: dr'"
  change: rm -r prod; sed -i s/prod/base/ dr/kustomization.yaml
  blocked: [prod delete-protected]
  checked: 2
included-base-with-its-own-namespace-downgraded:
  before: "etcd prod/e.yaml; kustomization prod 'resources: [e.yaml]' 'namespace: prod'; kustomization dr 'resources: [../prod]' 'namespace: dr' \"$(tag 3.6.14)\""
  change: downgrade prod/e.yaml
  blocked: [prod version-downgrade]
  checked: 2
downgrade-reported-once:
  before: "etcd base/e.yaml; kustomization base 'resources: [e.yaml]'; kustomization prod 'resources: [../base]'; kustomization all 'resources: [../prod]'"
  change: tag 3.5.21 >>prod/kustomization.yaml
  blocked: [all version-downgrade]
  checked: 1
value-that-every-overlay-replaces:
  before: "etcd base/e.yaml; kustomization base 'resources: [e.yaml]' 'namespace: db'; kustomization prod 'resources: [../base]' 'namePrefix: p-' \"$(tag 3.6.14)\""
  change: downgrade base/e.yaml
  checked: 1
fragment-that-cannot-be-built-alone:
  before: |
    etcd lib/e.yaml; kustomization lib 'resources: [e.yaml]'
    kustomization base 'resources: [../lib]' "vars: [{name: X, objref: {apiVersion: apps/v1, kind: StatefulSet, name: $NAME}, fieldref: {fieldpath: metadata.annotations.team}}]"
    kustomization prod 'resources: [../base]' 'commonAnnotations: {team: a}'
  change: "sed -i 's/labels: {adm/labels: {a: b, adm/' lib/e.yaml"
  checked: 1
fragment-that-breaks-a-rule-alone:
  before: |
    etcd lib/e.yaml; fault lib/e.yaml; kustomization lib 'resources: [e.yaml]'; kustomization base 'resources: [../lib]'
    kustomization prod 'resources: [../base]' "patches: [{target: {kind: StatefulSet}, patch: '- {op: remove, path: /spec/template/spec/containers/0/args/1}'}]"
  change: "sed -i 's/labels: {adm/labels: {a: b, adm/' lib/e.yaml"
  checked: 2

component-dropped:
  before: &component "etcd part/e.yaml; kustomization part 'apiVersion: kustomize.config.k8s.io/v1alpha1' 'kind: Component' 'resources: [e.yaml]'; kustomization prod 'components: [../part]'"
  change: "kustomization prod 'resources: []'"
  blocked: [prod delete-protected]
  checked: 2
component-renamed:
  before: *component
  change: "mv part etcd; kustomization prod 'components: [../etcd]'"
  checked: 1

ignored-secret:
  before: &secret "etcd prod/e.yaml; kustomization prod 'resources: [e.yaml]' 'secretGenerator: [{name: s, envs: [secret.txt]}]'; echo a=b >prod/secret.txt; echo 'secret.*' >.gitignore"
  change: downgrade prod/e.yaml
  blocked: [prod version-downgrade]
  checked: 1
ignored-secret-moved-with-its-overlay:
  before: *secret
  change: mv prod live
  checked: 1
ignored-secret-left-behind:
  before: *secret
  change: rm prod/*.yaml
  blocked: [prod delete-protected]
  checked: 1
ignored-patch:
  before: &patch "etcd prod/e.yaml; kustomization prod 'resources: [e.yaml]' 'patches: [{path: local.yaml, target: {kind: StatefulSet}}]'; echo '- {op: add, path: /metadata/labels/a, value: b}' >prod/local.yaml; echo local.yaml >.gitignore"
  change: downgrade prod/e.yaml
  blocked: [prod version-downgrade]
  checked: 1
ignored-patch-gone:
  before: *patch
  change: "rm prod/local.yaml; kustomization prod 'resources: [e.yaml]'"
  blocked: [prod/kustomization.yaml error]
  checked: 1
broken-overlay-mended:
  before: "etcd prod/e.yaml; kustomization prod 'resources: [typo.yaml]'"
  change: "kustomization prod 'resources: [e.yaml]'"
  checked: 1

file-from-another-folder:
  before: "etcd common/e.yaml; kustomization prod 'resources: [../common/e.yaml]'"
  change: downgrade common/e.yaml
  blocked: [prod version-downgrade]
  checked: 1
transformer-from-another-folder:
  before: |
    etcd prod/e.yaml; kustomization prod 'resources: [e.yaml]' 'transformers: [../t.yaml]'
    echo '{apiVersion: builtin, kind: ImageTagTransformer, metadata: {name: t}, imageTag: {name: quay.io/coreos/etcd, newTag: v3.6.14}}' >t.yaml
  change: downgrade t.yaml
  blocked: [prod version-downgrade]
  checked: 1
long-inline-patch:
  before: |
    etcd common/e.yaml
    kustomization prod 'resources: [../common/e.yaml]' "patchesStrategicMerge: ['{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: $NAME, annotations: {a: $(printf %0300d 0)x}}}']"
  change: downgrade common/e.yaml
  blocked: [prod version-downgrade]
  checked: 1

# The folder "outside" lies beside the repository.
resource-outside:
  change: "kustomization prod 'resources: [../../../outside/e.yaml]'"
  blocked: &refused [prod/kustomization.yaml error]
base-outside:
  change: "kustomization prod 'resources: [../../../outside]'"
  blocked: *refused
link-to-outside:
  change: "kustomization prod 'resources: [e.src]'; ln -s $OUTSIDE/e.yaml prod/e.src"
  blocked: *refused
generator-outside-in-another-case:
  change: "kustomization base \"ConfigMapGenerator: [{name: c, Files: [key=$OUTSIDE/e.yaml]}]\"; kustomization prod 'resources: [../base]'"
  blocked: *refused
inline-plugin-outside:
  change: "kustomization prod \"generators: ['{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: c}, files: [$OUTSIDE/e.yaml]}']\""
  blocked: *refused
built-plugin-outside:
  change: |
    kustomization plugins 'resources: [g.yaml]'; kustomization prod 'generators: [../plugins]'
    echo "{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: c}, files: [$OUTSIDE/e.yaml]}" >plugins/g.yaml
  blocked: *refused

{{/*
The forms that are on and have objects in a cluster, as a JSON list. Each has its name and the resources that it reads.
A shared form's kinds are made for more than etcd.
*/}}
{{- define "etcd-admission.forms" -}}
{{- $known := `
- name: kstone
  rules: [{group: etcd.tkestack.io, versions: [v1alpha1], resources: [etcdclusters]}]
- name: etcd-operator
  rules: [{group: operator.etcd.io, versions: [v1alpha1], resources: [etcdclusters]}]
- name: workload
  shared: true
  rules:
    - {group: apps, versions: [v1], resources: [statefulsets, deployments, daemonsets, replicasets]}
    - {group: "", versions: [v1], resources: [pods, replicationcontrollers]}
- name: kubeadm
  shared: true
  rules: [{group: controlplane.cluster.x-k8s.io, versions: [v1beta1, v1beta2], resources: [kubeadmcontrolplanes]}]
` | fromYamlArray -}}
{{- /* .Values.forms is absent after an upgrade with --reuse-values from a release that lacked it. */ -}}
{{- $chosen := (.Values.policy).forms | default .Values.forms | default (list "all") -}}
{{- $on := list -}}
{{- range $known -}}
{{- if or (has "all" $chosen) (has .name $chosen) -}}
{{- $on = append $on . -}}
{{- end -}}
{{- end -}}
{{- if not $on -}}
{{- fail "the forms config-file, systemd, compose and distribution are only for the command check; add kstone, etcd-operator, workload or kubeadm" -}}
{{- end -}}
{{- toJson $on -}}
{{- end -}}

{{/* The names of the forms that are on, separated by commas. */}}
{{- define "etcd-admission.formNames" -}}
{{- $names := list -}}
{{- range include "etcd-admission.forms" . | fromJsonArray -}}
{{- $names = append $names .name -}}
{{- end -}}
{{- join "," $names -}}
{{- end -}}

{{/*
The conditions under which the API server sends an object of a shared form. The one named may-run-etcd must hold for
everything that the form would deny or cannot read, and for as little else as possible.
*/}}
{{- define "etcd-admission.matchConditions" -}}
- name: delete-only-if-protected
  expression: >-
    request.operation != 'DELETE' || (has(oldObject.metadata.labels) &&
    'admission.etcd.tkestack.io/protected' in oldObject.metadata.labels)
{{- if eq . "workload" }}
- name: no-pod-or-replicaset-with-an-owner
  expression: >-
    !(request.kind.kind in ['Pod', 'ReplicaSet']) || [object == null ? oldObject : object].all(o, !has(o.metadata.ownerReferences) &&
    !(has(o.metadata.annotations) && 'kubernetes.io/config.mirror' in o.metadata.annotations))
{{ include "etcd-admission.mayRunEtcd" . }}
{{- end }}
{{- end -}}

{{- define "etcd-admission.mayRunEtcd" -}}
- name: may-run-etcd
  expression: >-
    [object == null ? oldObject : object].map(o, request.kind.kind == 'Pod' ? o.spec : o.spec.template.spec).exists(pod,
    (pod.containers + (has(pod.initContainers) ? pod.initContainers : [])).exists(c,
    [has(c.image) && c.image.matches('etcd(-[a-z0-9]+)?(:[^/]*)?(@.*)?$')].exists(hasEtcdImage,
    has(c.command) && size(c.command) > 0
    ? c.command[0].matches('^([^ ]*/)?etcd($| )') || (hasEtcdImage && (c.command[0].matches('(sh|tini|dumb-init|env|nice)$') ||
    (c.command[0].startsWith('/') && (c.name == 'etcd' || (has(c.ports) && c.ports.exists(p, p.containerPort in [2379, 2380]))))))
    : hasEtcdImage) ||
    ((has(c.command) ? c.command : []) + (has(c.args) ? c.args : [])).exists(word,
    word.matches('--listen-(client|peer)-urls|(^|[[:space:];&|("\'])([^=[:space:]]*/)?etcd["\']?[[:space:]]+["\']?[-$`\\\\]') ||
    (has(c.command) && size(c.command) > 0 && c.command[0].matches('(sh|tini|dumb-init|env|nice)$') &&
    word.matches('(^|[[:space:];&|("\'])([^=[:space:]]*/)?etcd["\']?[[:blank:]]*($|[\\n;&|)>#]|2>)'))) ||
    (has(c.env) && c.env.exists(v, v.name in ['ETCD_LISTEN_CLIENT_URLS', 'ETCD_LISTEN_PEER_URLS']))))
{{- end -}}

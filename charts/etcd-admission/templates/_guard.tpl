{{/* Not empty if the guard is on. .Values.guard is absent after an upgrade with --reuse-values from a release that lacked it. */}}
{{- define "etcd-admission.hasGuard" -}}
{{- if ne (toString (.Values.guard).enabled) "false" }}true{{ end -}}
{{- end -}}

{{/* Not empty if the pods call kube-apiserver. */}}
{{- define "etcd-admission.callsApiServer" -}}
{{- if or (include "etcd-admission.hasGuard" .) (.Values.extensionApi).enabled }}true{{ end -}}
{{- end -}}

{{/* The guard's webhooks, as a YAML list. Their conditions keep away what cannot concern an etcd. */}}
{{- define "etcd-admission.guardHooks" -}}
{{- $forms := include "etcd-admission.formNames" . | splitList "," }}
- name: namespaces
  resource: namespaces
  operation: DELETE
  conditions:
    - {name: not-terminating, expression: "!has(oldObject.metadata.deletionTimestamp)"}
{{- if without $forms "kubeadm" }}
- name: evictions
  resource: pods/eviction
  operation: CREATE
  conditions:
    - {name: numbered, expression: "request.name.matches('-[0-9]+$')"}
- name: pods
  resource: pods
  operation: DELETE
  conditions:
    {{- /* The deletes of a collection have no request.name. */}}
    - name: running-member
      expression: >-
        oldObject.metadata.name.matches('-[0-9]+$') && !has(oldObject.metadata.deletionTimestamp) &&
        has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, o.kind in ['StatefulSet', 'TApp'])
    {{- include "etcd-admission.mayRunEtcd" . | nindent 4 }}
{{- end }}
{{- if has "workload" $forms }}
- name: claims
  resource: persistentvolumeclaims
  operation: DELETE
  conditions:
    - {name: numbered, expression: "oldObject.metadata.name.matches('-[0-9]+$') && !has(oldObject.metadata.deletionTimestamp)"}
- name: scaling
  group: apps
  resource: statefulsets/scale
  operation: UPDATE
  conditions:
    - {name: changes-replicas, expression: "object.spec != oldObject.spec"}
- name: services
  resource: services
  operation: DELETE
  conditions:
    - name: may-connect-peers
      expression: >-
        (has(oldObject.spec.clusterIP) && oldObject.spec.clusterIP == 'None') ||
        (has(oldObject.spec.ports) && oldObject.spec.ports.exists(p, p.port == 2380))
- name: configmaps
  resource: configmaps
  operation: UPDATE
  conditions:
    - name: looks-like-etcds
      expression: >-
        request.namespace != 'kube-system' && has(object.data) &&
        (request.name.contains('etcd') || object.data.exists(key, key.startsWith('ETCD_') || key.contains('etcd'))) &&
        (!has(oldObject.data) || object.data != oldObject.data)
{{- end }}
{{- end -}}

{{/*
The pods of a release without the guard would deny its requests. While they are being replaced, the guard's webhooks
therefore use a path that they do not know, and the API server admits the request.
*/}}
{{- define "etcd-admission.guardPath" -}}
{{- $running := lookup "apps/v1" "Deployment" .Release.Namespace (include "etcd-admission.fullname" .) -}}
/validating-etcd{{ if and $running (not (has "--guard" (first $running.spec.template.spec.containers).args)) }}/guard{{ end }}
{{- end -}}

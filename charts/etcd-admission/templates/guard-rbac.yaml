{{- if include "etcd-admission.hasGuard" . }}
{{- $account := include "etcd-admission.fullname" . }}
{{- $name := print $account "-guard" }}
{{- $labels := include "etcd-admission.labels" . }}
{{- $subjects := list (dict "kind" "ServiceAccount" "name" $account "namespace" .Release.Namespace) | toYaml }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name | quote }}
  labels:
    {{- $labels | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [pods, persistentvolumeclaims, namespaces]
    verbs: [get]
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get]
  {{- range $form := include "etcd-admission.forms" . | fromJsonArray }}
  {{- range .rules }}
  - apiGroups: [{{ .group | quote }}]
    resources: {{ toJson .resources }}
    verbs: {{ if $form.shared }}[list]{{ else }}[get, list]{{ end }}
  {{- end }}
  {{- if eq .name "workload" }}
  - apiGroups: [""]
    resources: [configmaps, services]
    verbs: [get]
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [get]
  {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name | quote }}
  labels:
    {{- $labels | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name | quote }}}
subjects:
  {{- $subjects | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "etcd-admission.metadata" (dict "root" . "suffix" "-leases") | nindent 2 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, create, update, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "etcd-admission.metadata" (dict "root" . "suffix" "-leases") | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ print $account "-leases" | quote }}}
subjects:
  {{- $subjects | nindent 2 }}
{{- end }}

{{/* The Service's name, and the prefix of other objects' names. 55 characters leave room for the suffixes. */}}
{{- define "etcd-admission.fullname" -}}
{{- $derived := contains "etcd-admission" .Release.Name | ternary .Release.Name (printf "%s-etcd-admission" .Release.Name) -}}
{{- $name := .Values.fullnameOverride | default $derived | trunc 55 | trimSuffix "-" -}}
{{- if not (regexMatch "^[a-z]([-a-z0-9]*[a-z0-9])?$" $name) -}}
{{- fail (printf "%q cannot name a Service; set fullnameOverride to a name that starts with a letter and has no dot" $name) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{- define "etcd-admission.serviceHost" -}}
{{ include "etcd-admission.fullname" . }}.{{ .Release.Namespace }}.svc
{{- end -}}

{{- define "etcd-admission.selectorLabels" -}}
app.kubernetes.io/name: etcd-admission
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "etcd-admission.ownLabels" -}}
{{ include "etcd-admission.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end -}}

{{- define "etcd-admission.labels" -}}
{{- merge (include "etcd-admission.ownLabels" . | fromYaml) (.Values.commonLabels | default dict) | toYaml -}}
{{- end -}}

{{/* The metadata of a namespaced object. Takes root, and optionally a suffix for the name and more labels. */}}
{{- define "etcd-admission.metadata" -}}
name: {{ print (include "etcd-admission.fullname" .root) (.suffix | default "") | quote }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "etcd-admission.labels" .root | fromYaml | merge (deepCopy (.labels | default dict)) | toYaml | nindent 2 }}
{{- end -}}

{{/* The forms that are on, as a JSON list of their names and API groups. */}}
{{- define "etcd-admission.forms" -}}
{{- $known := list (dict "name" "kstone" "group" "etcd.tkestack.io") (dict "name" "etcd-operator" "group" "operator.etcd.io") -}}
{{- /* .Values.forms is absent after an upgrade with --reuse-values from a release that lacked it. */ -}}
{{- $chosen := (.Values.policy).forms | default .Values.forms | default (list "kstone") -}}
{{- $on := list -}}
{{- range $known -}}
{{- if or (has "all" $chosen) (has .name $chosen) -}}
{{- $on = append $on . -}}
{{- end -}}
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

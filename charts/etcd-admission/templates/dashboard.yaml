{{- with .Values.metrics.dashboard }}
{{- if .enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "etcd-admission.metadata" (dict "root" $ "suffix" "-grafana" "labels" (.labels | default (dict "grafana_dashboard" "1"))) | nindent 2 }}
  {{- with .annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  etcd-admission.json: {{ $.Files.Get "files/dashboard.json" | quote }}
{{- end }}
{{- end }}

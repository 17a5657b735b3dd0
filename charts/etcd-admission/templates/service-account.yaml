{{- if include "etcd-admission.callsApiServer" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "etcd-admission.metadata" (dict "root" .) | nindent 2 }}
{{- end }}

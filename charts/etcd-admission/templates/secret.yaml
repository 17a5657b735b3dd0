{{- if eq .Values.certificate.mode "helm" }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "etcd-admission.metadata" (dict "root" . "suffix" "-tls") | nindent 2 }}
type: kubernetes.io/tls
data:
  {{- include "etcd-admission.helmSecretData" . | nindent 2 }}
{{- end }}

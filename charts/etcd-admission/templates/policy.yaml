{{- with .Values.policy }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "etcd-admission.metadata" (dict "root" $ "suffix" "-policy") | nindent 2 }}
data:
  policy.yaml: |
    {{- toYaml . | nindent 4 }}
{{- end }}

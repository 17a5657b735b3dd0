{{- if .Values.podDisruptionBudget.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "etcd-admission.metadata" (dict "root" .) | nindent 2 }}
spec:
  {{- /* Unlike minAvailable, this cannot block a drain for good when there is one replica. */}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "etcd-admission.selectorLabels" . | nindent 6 }}
{{- end }}

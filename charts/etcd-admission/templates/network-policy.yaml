{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "etcd-admission.metadata" (dict "root" .) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "etcd-admission.selectorLabels" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* Ports are named, so that pods with the old numbers stay reachable while a change of port rolls out. */}}
  ingress:
    - ports:
        - port: https
      {{- with .Values.networkPolicy.webhookFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    - ports:
        - port: metrics
      {{- with .Values.networkPolicy.metricsFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- if include "etcd-admission.callsApiServer" . }}
  egress:
    - ports:
        {{- range required "networkPolicy.apiServerPorts is empty; list the ports of kube-apiserver" .Values.networkPolicy.apiServerPorts }}
        - port: {{ . }}
        {{- end }}
      {{- with .Values.networkPolicy.apiServerTo }}
      to:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- end }}
{{- end }}

apiVersion: v1
kind: Service
metadata:
  {{- include "etcd-admission.metadata" (dict "root" .) | nindent 2 }}
spec:
  selector:
    {{- include "etcd-admission.selectorLabels" . | nindent 4 }}
  ports:
    - name: https
      port: {{ .Values.service.port }}
      targetPort: https
    - name: metrics
      port: {{ .Values.metrics.port }}
      targetPort: metrics

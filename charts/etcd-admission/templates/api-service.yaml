{{- if (.Values.extensionApi).enabled }}
{{- $injector := include "etcd-admission.injectorAnnotations" . }}
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1alpha1.admission.etcd.tkestack.io
  labels:
    {{- include "etcd-admission.labels" . | nindent 4 }}
  {{- with $injector }}
  annotations:
    {{- . | nindent 4 }}
  {{- end }}
spec:
  group: admission.etcd.tkestack.io
  version: v1alpha1
  {{- /* Lower than the 1000 that CRDs have, so that kubectl prefers a CRD when names clash. */}}
  groupPriorityMinimum: 100
  versionPriority: 100
  service:
    name: {{ include "etcd-admission.fullname" . | quote }}
    namespace: {{ .Release.Namespace | quote }}
    port: {{ .Values.service.port }}
  {{- if not $injector }}
  caBundle: {{ include "etcd-admission.caBundle" . }}
  {{- end }}
{{- end }}

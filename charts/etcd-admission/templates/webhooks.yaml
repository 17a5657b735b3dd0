{{- include "etcd-admission.checkValues" . }}
{{- $injector := include "etcd-admission.injectorAnnotations" . }}
{{- $caBundle := "" }}
{{- if not $injector }}
{{- $caBundle = include "etcd-admission.caBundle" . }}
{{- end }}
{{- range $kind := list "Mutating" "Validating" }}
{{- $mutates := eq $kind "Mutating" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}WebhookConfiguration
metadata:
  name: {{ include "etcd-admission.fullname" $ | quote }}
  labels:
    {{- include "etcd-admission.labels" $ | nindent 4 }}
  {{- with $injector }}
  annotations:
    {{- . | nindent 4 }}
  {{- end }}
webhooks:
  - name: {{ $mutates | ternary "defaults" "rules" }}.admission.etcd.tkestack.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: {{ $.Values.webhook.failurePolicy }}
    timeoutSeconds: {{ $.Values.webhook.timeoutSeconds }}
    {{- if $mutates }}
    reinvocationPolicy: IfNeeded
    {{- end }}
    clientConfig:
      service:
        name: {{ include "etcd-admission.fullname" $ | quote }}
        namespace: {{ $.Release.Namespace | quote }}
        port: {{ $.Values.service.port }}
        path: /{{ lower $kind }}-etcd
      {{- with $caBundle }}
      caBundle: {{ . }}
      {{- end }}
    {{- range $selector := list "namespaceSelector" "objectSelector" }}
    {{- with get $.Values.webhook $selector }}
    {{ $selector }}:
      {{- toYaml . | nindent 6 }}
    {{- end }}
    {{- end }}
    rules:
      - apiGroups: [etcd.tkestack.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        scope: Namespaced
        resources:
          - etcdclusters
          {{- if not $mutates }}
          {{- /* kubectl scale would bypass a webhook that names only etcdclusters. */}}
          - etcdclusters/scale
          {{- end }}
{{- end }}

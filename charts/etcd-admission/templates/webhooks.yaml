{{- include "etcd-admission.checkValues" . }}
{{- $injector := include "etcd-admission.injectorAnnotations" . }}
{{- $caBundle := "" }}
{{- if not $injector }}
{{- $caBundle = include "etcd-admission.caBundle" . }}
{{- end }}
{{- $forms := include "etcd-admission.forms" . | fromJsonArray }}
{{- /* Only kstone's objects get defaults. */}}
{{- $hasKstone := eq (first $forms).name "kstone" }}
{{- range $kind := $hasKstone | ternary (list "Mutating" "Validating") (list "Validating") }}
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
  {{- range $hook := $mutates | ternary (list "defaults") (list "rules" "deletes") }}
  {{- $deletes := eq $hook "deletes" }}
  - name: {{ $hook }}.admission.etcd.tkestack.io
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
    {{- with $.Values.webhook.namespaceSelector }}
    namespaceSelector:
      {{- toYaml . | nindent 6 }}
    {{- end }}
    {{- $objects := deepCopy ($.Values.webhook.objectSelector | default dict) }}
    {{- if $deletes }}
    {{- /* Other deletes never call the webhook, so they work while it is down. */}}
    {{- $objects = mergeOverwrite $objects (dict "matchLabels" (dict "admission.etcd.tkestack.io/protected" "true")) }}
    {{- end }}
    {{- with $objects }}
    objectSelector:
      {{- toYaml . | nindent 6 }}
    {{- end }}
    rules:
      {{- range $form := $mutates | ternary (list (first $forms)) $forms }}
      - apiGroups: [{{ $form.group }}]
        apiVersions: [v1alpha1]
        operations: {{ $deletes | ternary "[DELETE]" "[CREATE, UPDATE]" }}
        scope: Namespaced
        resources:
          - etcdclusters
          {{- if and (eq $hook "rules") (eq $form.name "kstone") }}
          {{- /* kubectl scale would bypass a webhook that names only etcdclusters. */}}
          - etcdclusters/scale
          {{- end }}
      {{- end }}
  {{- end }}
{{- end }}

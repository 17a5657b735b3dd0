{{- include "etcd-admission.checkValues" . }}
{{- $injector := include "etcd-admission.injectorAnnotations" . }}
{{- $caBundle := "" }}
{{- if not $injector }}
{{- $caBundle = include "etcd-admission.caBundle" . }}
{{- end }}
{{- /* The operators' kinds share their entries. Each shared form has one of its own, with its own conditions. */}}
{{- $operators := list }}
{{- $hooks := dict "Mutating" list "Validating" list }}
{{- range include "etcd-admission.forms" . | fromJsonArray }}
{{- if .shared }}
{{- $_ := set $hooks "Validating" (append $hooks.Validating (dict "name" .name "forms" (list .) "shared" true)) }}
{{- else }}
{{- $operators = append $operators . }}
{{- end }}
{{- /* Only kstone's objects get defaults. */}}
{{- if eq .name "kstone" }}
{{- $_ := set $hooks "Mutating" (list (dict "name" "defaults" "forms" (list .))) }}
{{- end }}
{{- end }}
{{- if $operators }}
{{- $own := list (dict "name" "rules" "forms" $operators) (dict "name" "deletes" "forms" $operators) }}
{{- $_ := set $hooks "Validating" (concat $own $hooks.Validating) }}
{{- end }}
{{- $hasGuard := include "etcd-admission.hasGuard" . }}
{{- if $hasGuard }}
{{- range include "etcd-admission.guardHooks" . | fromYamlArray }}
{{- $_ := set $hooks "Validating" (append $hooks.Validating (dict "name" (print .name ".guard") "guard" .)) }}
{{- end }}
{{- end }}
{{- range $kind, $entries := $hooks }}
{{- if $entries }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: {{ $kind }}WebhookConfiguration
metadata:
  name: {{ include "etcd-admission.fullname" $ | quote }}
  labels:
    {{- include "etcd-admission.labels" $ | nindent 4 }}
  {{- with merge (fromYaml $injector) ($.Values.webhook.annotations | default dict) }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
webhooks:
  {{- range $hook := $entries }}
  {{- $deletes := eq $hook.name "deletes" }}
  - name: {{ $hook.name }}.admission.etcd.tkestack.io
    admissionReviewVersions: [v1]
    {{- /* The guard writes a Lease when it admits a request that takes a member away. */}}
    sideEffects: {{ if or $hook.guard (and $hasGuard (eq $hook.name "workload")) }}NoneOnDryRun{{ else }}None{{ end }}
    {{- if $hook.guard }}
    failurePolicy: Ignore
    {{- else if $hook.shared }}
    failurePolicy: {{ $.Values.webhook.workloadFailurePolicy | default "Ignore" }}
    {{- else }}
    failurePolicy: {{ $.Values.webhook.failurePolicy }}
    {{- end }}
    timeoutSeconds: {{ $.Values.webhook.timeoutSeconds }}
    {{- if eq $kind "Mutating" }}
    reinvocationPolicy: IfNeeded
    {{- end }}
    clientConfig:
      service:
        name: {{ include "etcd-admission.fullname" $ | quote }}
        namespace: {{ $.Release.Namespace | quote }}
        port: {{ $.Values.service.port }}
        path: {{ if $hook.guard }}{{ include "etcd-admission.guardPath" $ }}{{ else }}/{{ lower $kind }}-etcd{{ end }}
      {{- with $caBundle }}
      caBundle: {{ . }}
      {{- end }}
    {{- $namespaces := deepCopy ($.Values.webhook.namespaceSelector | default dict) }}
    {{- $conditions := $.Values.webhook.matchConditions | default list }}
    {{- if $hook.shared }}
    {{- /* The webhook must never stand between its own pods and their start. */}}
    {{- $notOurs := dict "key" "kubernetes.io/metadata.name" "operator" "NotIn" "values" (list $.Release.Namespace) }}
    {{- $_ := set $namespaces "matchExpressions" (append ($namespaces.matchExpressions | default list) $notOurs) }}
    {{- $conditions = concat (include "etcd-admission.matchConditions" $hook.name | fromYamlArray) $conditions }}
    {{- end }}
    {{- with $hook.guard }}
    {{- $conditions = concat .conditions $conditions }}
    {{- end }}
    {{- with $conditions }}
    matchConditions:
      {{- toYaml . | nindent 6 }}
    {{- end }}
    {{- with $namespaces }}
    namespaceSelector:
      {{- toYaml . | nindent 6 }}
    {{- end }}
    {{- $objects := deepCopy ($.Values.webhook.objectSelector | default dict) }}
    {{- if $deletes }}
    {{- /* Other deletes never call the webhook, so they work while it is down. */}}
    {{- $objects = mergeOverwrite $objects (dict "matchLabels" (dict "admission.etcd.tkestack.io/protected" "true")) }}
    {{- end }}
    {{- with and (not $hook.guard) $objects }}
    objectSelector:
      {{- toYaml . | nindent 6 }}
    {{- end }}
    rules:
      {{- with $hook.guard }}
      - apiGroups: [{{ .group | default "" | quote }}]
        apiVersions: [v1]
        operations: [{{ .operation }}]
        resources: [{{ .resource }}]
      {{- end }}
      {{- range $form := $hook.forms }}
      {{- range $form.rules }}
      - apiGroups: [{{ .group | quote }}]
        apiVersions: {{ toJson .versions }}
        operations: {{ if $deletes }}[DELETE]{{ else if $hook.shared }}[CREATE, UPDATE, DELETE]{{ else }}[CREATE, UPDATE]{{ end }}
        scope: Namespaced
        resources:
          {{- toYaml .resources | nindent 10 }}
          {{- if and (eq $hook.name "rules") (eq $form.name "kstone") }}
          {{- /* kubectl scale would bypass a webhook that names only etcdclusters. */}}
          - etcdclusters/scale
          {{- end }}
      {{- end }}
      {{- end }}
  {{- end }}
{{- end }}
{{- end }}

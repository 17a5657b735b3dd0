{{/* Each certificate mode has its own Secret, so that changing the mode never reuses another mode's Secret. */}}
{{- define "etcd-admission.secretName" -}}
{{- $name := include "etcd-admission.fullname" . -}}
{{- get (dict "helm" (print $name "-tls") "certManager" (print $name "-issued") "existingSecret" .Values.certificate.existingSecret.name) .Values.certificate.mode -}}
{{- end -}}

{{/* The Secret's data in mode helm: the stored data, or else a new certificate that all templates share. */}}
{{- define "etcd-admission.helmSecretData" -}}
{{- if not (hasKey . "etcdAdmissionSecretData") -}}
  {{- $data := lookup "v1" "Secret" .Release.Namespace (include "etcd-admission.secretName" .) | dig "data" dict -}}
  {{- if not (and (get $data "ca.crt") (get $data "tls.crt") (get $data "tls.key")) -}}
    {{- $host := include "etcd-admission.serviceHost" . -}}
    {{- $algorithm := .Values.certificate.keyAlgorithm | default "ECDSA" | lower -}}
    {{- $ca := genCAWithKey "etcd-admission CA" 3650 (genPrivateKey $algorithm) -}}
    {{- $serving := genSignedCertWithKey "etcd-admission" nil (list $host) 3650 $ca (genPrivateKey $algorithm) -}}
    {{- $data = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $serving.Cert) "tls.key" (b64enc $serving.Key) -}}
  {{- end -}}
  {{- $_ := set . "etcdAdmissionSecretData" (pick $data "ca.crt" "tls.crt" "tls.key") -}}
{{- end -}}
{{- toYaml .etcdAdmissionSecretData -}}
{{- end -}}

{{/* The CA injector's annotations, as YAML. If there are any, the chart leaves caBundle to the injector. */}}
{{- define "etcd-admission.injectorAnnotations" -}}
{{- if eq .Values.certificate.mode "certManager" -}}
cert-manager.io/inject-ca-from: {{ printf "%s/%s" .Release.Namespace (include "etcd-admission.fullname" .) | quote }}
{{- else -}}
{{- with .Values.certificate.existingSecret.injectorAnnotations }}{{ toYaml . }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* The CA of the certificate that this release mounts, in PEM. */}}
{{- define "etcd-admission.ca" -}}
{{- $existing := .Values.certificate.existingSecret -}}
{{- if eq .Values.certificate.mode "helm" -}}
  {{- get (include "etcd-admission.helmSecretData" . | fromYaml) "ca.crt" | b64dec -}}
{{- else -}}
  {{- $existing.caBundle | default (lookup "v1" "Secret" .Release.Namespace $existing.name | dig "data" "ca.crt" "" | b64dec)
    | required (printf "no ca.crt can be read from Secret %q; set certificate.existingSecret.caBundle or injectorAnnotations" $existing.name) -}}
{{- end -}}
{{- end -}}

{{/*
The caBundle, in base64. Pods get a new certificate later than the API server gets the new CA, so the old CA stays in
the bundle until the next upgrade.
*/}}
{{- define "etcd-admission.caBundle" -}}
{{- $bundle := include "etcd-admission.ca" . -}}
{{- $live := lookup "admissionregistration.k8s.io/v1" "ValidatingWebhookConfiguration" "" (include "etcd-admission.fullname" .) -}}
{{- $trusted := $live | dig "webhooks" (list dict) | first | dig "clientConfig" "caBundle" "" | b64dec -}}
{{- if and $trusted (not (contains (trim $bundle) $trusted)) -}}
  {{- $bundle = print (trim $bundle) "\n" $trusted -}}
{{- end -}}
{{- b64enc $bundle -}}
{{- end -}}

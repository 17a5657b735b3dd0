{{- if eq .Values.certificate.mode "certManager" }}
{{- $name := include "etcd-admission.fullname" . }}
{{- $issuer := .Values.certificate.certManager.issuerRef }}
{{- $algorithm := .Values.certificate.keyAlgorithm | default "ECDSA" }}
{{- if not $issuer }}
{{- $issuer = dict "kind" "Issuer" "name" (print $name "-ca") }}
{{- /* Use a CA: a self-signed certificate would change the caBundle at each renewal, before the pods load it. */}}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "etcd-admission.metadata" (dict "root" . "suffix" "-root") | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "etcd-admission.metadata" (dict "root" . "suffix" "-ca") | nindent 2 }}
spec:
  isCA: true
  commonName: etcd-admission CA
  duration: 87600h0m0s
  secretName: {{ $name }}-ca
  privateKey:
    {{- /* The key never changes, whatever keyAlgorithm says, so a renewed CA still vouches for what the pods serve. */}}
    algorithm: ECDSA
    rotationPolicy: Never
  issuerRef:
    kind: Issuer
    name: {{ $name }}-root
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "etcd-admission.metadata" (dict "root" . "suffix" "-ca") | nindent 2 }}
spec:
  ca:
    secretName: {{ $name }}-ca
---
{{- end }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "etcd-admission.metadata" (dict "root" .) | nindent 2 }}
spec:
  {{- /* Vault issues nothing without a name, and Java refuses a self-signed certificate that has none. */}}
  {{- $host := include "etcd-admission.serviceHost" . }}
  commonName: {{ le (len $host) 64 | ternary $host $name | quote }}
  dnsNames:
    - {{ $host }}
  usages: [digital signature, {{ if eq $algorithm "RSA" }}key encipherment, {{ end }}server auth]
  secretName: {{ include "etcd-admission.secretName" . }}
  privateKey:
    algorithm: {{ $algorithm }}
    rotationPolicy: Always
  issuerRef:
    {{- toYaml $issuer | nindent 4 }}
{{- end }}

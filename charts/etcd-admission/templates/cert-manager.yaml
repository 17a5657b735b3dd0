{{- if eq .Values.certificate.mode "certManager" }}
{{- $name := include "etcd-admission.fullname" . }}
{{- $issuer := .Values.certificate.certManager.issuerRef }}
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
    algorithm: ECDSA
    {{- /* A renewed CA with the same key still vouches for what the pods serve. */}}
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
  dnsNames:
    - {{ include "etcd-admission.serviceHost" . }}
  usages: [digital signature, server auth]
  secretName: {{ include "etcd-admission.secretName" . }}
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
  issuerRef:
    {{- toYaml $issuer | nindent 4 }}
{{- end }}

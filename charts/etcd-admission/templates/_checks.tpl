{{/* Checks for which the values schema could not give a message that names the fix. */}}
{{- define "etcd-admission.checkValues" -}}
{{- $certificate := .Values.certificate -}}
{{- $existing := $certificate.existingSecret -}}
{{- $profileOfPolicy := .Values.policy | default dict | dig "profile" .Values.profile -}}
{{- if and (ne .Values.profile "standard") (ne .Values.profile $profileOfPolicy) -}}
{{- fail (printf "profile is %s, but policy.profile is %s; set only one of them" .Values.profile $profileOfPolicy) -}}
{{- end -}}
{{- /* With --reuse-values, forms may still hold [kstone], which was the default. */ -}}
{{- if and (.Values.policy).forms .Values.forms (not (has (toJson .Values.forms) (list `["all"]` `["kstone"]`))) (ne (toJson .Values.forms) (toJson .Values.policy.forms)) -}}
{{- fail "forms and policy.forms differ; set only one of them" -}}
{{- end -}}
{{- range include "etcd-admission.forms" . | fromJsonArray -}}
{{- if and .shared (semverCompare "<1.28.0-0" $.Capabilities.KubeVersion.Version) -}}
{{- fail (printf "the form %s needs the matchConditions of Kubernetes 1.28 or newer; on this cluster, set forms to [kstone, etcd-operator] and guard.enabled to false" .name) -}}
{{- end -}}
{{- end -}}
{{- if and (include "etcd-admission.hasGuard" .) (semverCompare "<1.28.0-0" .Capabilities.KubeVersion.Version) -}}
{{- fail "the guard needs the matchConditions of Kubernetes 1.28 or newer; on this cluster, set guard.enabled to false" -}}
{{- end -}}
{{- if and .Values.webhook.matchConditions (semverCompare "<1.28.0-0" .Capabilities.KubeVersion.Version) -}}
{{- fail "webhook.matchConditions needs Kubernetes 1.28 or newer; use namespaceSelector or objectSelector" -}}
{{- end -}}
{{- if and .Values.hostNetwork (has 10250 (list (int .Values.containerPort) (int .Values.metrics.port))) -}}
{{- fail "with hostNetwork, port 10250 is the kubelet's; set containerPort and metrics.port to ports that are free on the nodes, such as 10260 and 10261" -}}
{{- end -}}
{{- if has (int .Values.metrics.port) (list (int .Values.containerPort) (int .Values.service.port)) -}}
{{- fail "metrics.port is the same as containerPort or service.port; change one" -}}
{{- end -}}
{{- if and $certificate.certManager.issuerRef (ne $certificate.mode "certManager") -}}
{{- fail "certificate.certManager.issuerRef would be ignored; set certificate.mode to certManager" -}}
{{- end -}}
{{- if and (or $existing.name $existing.caBundle $existing.injectorAnnotations) (ne $certificate.mode "existingSecret") -}}
{{- fail "certificate.existingSecret would be ignored; set certificate.mode to existingSecret" -}}
{{- end -}}
{{- if and (eq $certificate.mode "existingSecret") (not $existing.name) -}}
{{- fail "certificate.mode existingSecret needs the Secret's name; set certificate.existingSecret.name" -}}
{{- end -}}
{{- if $existing.name -}}
{{- $secret := lookup "v1" "Secret" .Release.Namespace $existing.name -}}
{{- $madeHere := eq $existing.name (print (include "etcd-admission.fullname" .) "-tls") -}}
{{- if and $madeHere (eq ($secret | dig "metadata" "annotations" "meta.helm.sh/release-name" "") .Release.Name) -}}
{{- fail (printf "Secret %q belongs to mode helm, and this upgrade would delete it; copy it under another name and use that" $existing.name) -}}
{{- end -}}
{{- end -}}
{{- if and $existing.caBundle $existing.injectorAnnotations -}}
{{- fail "an injector would overwrite certificate.existingSecret.caBundle; set it or injectorAnnotations, not both" -}}
{{- end -}}
{{- if and $existing.caBundle (or (not (contains "-----BEGIN CERTIFICATE-----" $existing.caBundle)) (contains "PRIVATE KEY" $existing.caBundle)) -}}
{{- fail "certificate.existingSecret.caBundle must be PEM certificates, with no key and not in base64; use --set-file" -}}
{{- end -}}
{{- end -}}

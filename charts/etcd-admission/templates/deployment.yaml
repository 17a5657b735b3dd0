{{- $image := .Values.image }}
{{- $extensionApi := (.Values.extensionApi).enabled }}
{{- $callsApiServer := not (empty (include "etcd-admission.callsApiServer" .)) }}
{{- $policy := .Values.policy | default dict }}
{{- $annotations := deepCopy (.Values.podAnnotations | default dict) }}
{{- if $policy }}
{{- /* The policy is read once, at the start, so a new one must roll the pods. */}}
{{- $_ := set $annotations "checksum/policy" (toYaml $policy | sha256sum) }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "etcd-admission.metadata" (dict "root" .) | nindent 2 }}
spec:
  replicas: {{ .Values.replicaCount }}
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "etcd-admission.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "etcd-admission.ownLabels" . | fromYaml) (.Values.podLabels | default dict) (.Values.commonLabels | default dict) | toYaml | nindent 8 }}
      {{- with $annotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- /* Always set, or turning the guard and the extension API off would leave the name of its deleted account here. */}}
      serviceAccountName: {{ ternary (include "etcd-admission.fullname" .) "default" $callsApiServer | quote }}
      automountServiceAccountToken: {{ $callsApiServer }}
      {{- /* Spring would read some Services' variables as its own settings. */}}
      enableServiceLinks: false
      {{- /* After the shutdown delay, calls in flight get 10 s to finish. */}}
      terminationGracePeriodSeconds: {{ add .Values.shutdownDelaySeconds 20 }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      {{- end }}
      securityContext:
        {{- merge (deepCopy (.Values.podSecurityContext | default dict)) (dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault")) | toYaml | nindent 8 }}
      containers:
        - name: webhook
          {{- if $image.digest }}
          image: {{ printf "%s@%s" $image.repository $image.digest | quote }}
          {{- else }}
          image: {{ printf "%s:%s" $image.repository ($image.tag | default .Chart.AppVersion) | quote }}
          {{- end }}
          imagePullPolicy: {{ $image.pullPolicy }}
          args:
            - serve
            - --port={{ .Values.containerPort }}
            - --metrics-port={{ .Values.metrics.port }}
            - --tls-cert-file=/etc/etcd-admission/tls/tls.crt
            - --tls-private-key-file=/etc/etcd-admission/tls/tls.key
            - --shutdown-delay={{ .Values.shutdownDelaySeconds }}s
            - --profile={{ $policy.profile | default .Values.profile }}
            - --forms={{ include "etcd-admission.formNames" . }}
            {{- if $policy }}
            - --policy=/etc/etcd-admission/policy/policy.yaml
            {{- end }}
            {{- if include "etcd-admission.hasGuard" . }}
            - --guard
            - --guard-namespace={{ .Release.Namespace }}
            {{- end }}
            {{- if $extensionApi }}
            - --extension-api
            {{- end }}
            - --log-format={{ .Values.log.format }}
            - --v={{ .Values.log.verbosity }}
          {{- with .Values.extraEnv }}
          env:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - name: https
              containerPort: {{ .Values.containerPort }}
            - name: metrics
              containerPort: {{ .Values.metrics.port }}
          startupProbe:
            httpGet: {scheme: HTTPS, port: https, path: /readyz}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 180
          readinessProbe:
            httpGet: {scheme: HTTPS, port: https, path: /readyz}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 2
          livenessProbe:
            httpGet: {scheme: HTTPS, port: https, path: /livez}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          {{- with .Values.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            {{- /* Mounted without subPath, because the kubelet never updates a subPath mount. */}}
            - name: tls
              mountPath: /etc/etcd-admission/tls
              readOnly: true
            {{- if $policy }}
            - name: policy
              mountPath: /etc/etcd-admission/policy
              readOnly: true
            {{- end }}
            {{- /* Tomcat needs a folder of its own, though it stores nothing there. */}}
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tls
          secret:
            secretName: {{ include "etcd-admission.secretName" . | quote }}
        {{- if $policy }}
        - name: policy
          configMap:
            name: {{ print (include "etcd-admission.fullname" .) "-policy" | quote }}
        {{- end }}
        - name: tmp
          emptyDir:
            sizeLimit: 16Mi
      {{- if not .Values.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "etcd-admission.selectorLabels" $ | nindent 14 }}
          {{- /* If old pods counted too, a rollout could end with both new pods on one node. */}}
          matchLabelKeys: [pod-template-hash]
        {{- end }}
      {{- end }}
      {{- range $field := list "topologySpreadConstraints" "affinity" "nodeSelector" "tolerations" "priorityClassName" "imagePullSecrets" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}

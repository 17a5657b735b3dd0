{{- $name := .Release.Name }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
spec:
  replicas: {{ .Values.replicas }}
  serviceName: {{ $name }}
  selector:
    matchLabels: {app: {{ $name }}}
  template:
    metadata:
      labels: {app: {{ $name }}}
    spec:
      containers:
        - name: etcd
          image: quay.io/coreos/etcd:v{{ .Values.tag | default .Chart.AppVersion }}
          command:
            - etcd
            - --name=$(POD)
            - --data-dir={{ .Values.dataDir }}
            - --listen-peer-urls=http://0.0.0.0:2380
            - --initial-advertise-peer-urls=http://$(POD).{{ $name }}:2380
            - --initial-cluster={{ range $i := until (int .Values.replicas) }}{{ if $i }},{{ end }}{{ $name }}-{{ $i }}=http://{{ $name }}-{{ $i }}.{{ $name }}:2380{{ end }}
            {{- range .Values.extraArgs }}
            - {{ . }}
            {{- end }}
          env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
          envFrom: [{configMapRef: {name: {{ $name }}}}]
          volumeMounts: [{name: data, mountPath: /var/lib/etcd}]
  volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 20Gi}}}}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
data:
  ETCD_QUOTA_BACKEND_BYTES: {{ .Values.quota | quote }}

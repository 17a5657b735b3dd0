{{- with .Values.metrics.prometheusRule }}
{{- if .enabled }}
{{- /* The labels that the ServiceMonitor's targets get. */}}
{{- $ours := printf "job=%q,namespace=%q" (include "etcd-admission.fullname" $) $.Release.Namespace }}
{{- $hooks := `name=~"(defaults|rules)[.]admission[.]etcd[.]tkestack[.]io"` }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "etcd-admission.metadata" (dict "root" $ "labels" .labels) | nindent 2 }}
spec:
  groups:
    - name: etcd-admission
      rules:
        - alert: EtcdAdmissionDown
          expr: absent(up{ {{- $ours -}} } == 1)
          for: 2m
          labels: {severity: critical, namespace: {{ quote $.Release.Namespace }}}
          annotations:
            summary: No replica of etcd-admission answers Prometheus.
            description: Writes to EtcdClusters fail, or pass unchecked under failurePolicy Ignore. Look at the pods.
        - alert: EtcdAdmissionCallsFailing
          expr: |-
            sum(increase(apiserver_admission_webhook_rejection_count{ {{- $hooks }},error_type="calling_webhook_error"}[10m])) > 0
            or sum(increase(apiserver_admission_webhook_fail_open_count{ {{- $hooks -}} }[10m])) > 0
          labels: {severity: critical, namespace: {{ quote $.Release.Namespace }}}
          annotations:
            summary: The API server's calls to etcd-admission fail.
            description: If the pods are ready, check the network path and the caBundle. A dry-run write prints the cause.
        - alert: EtcdAdmissionErrors
          expr: sum by (namespace, result) (increase(etcd_admission_reviews_total{ {{- $ours }},result=~"failed|overloaded"}[10m])) > 0
          labels: {severity: warning}
          annotations:
            summary: etcd-admission could not judge a write.
            description: Its log has a line that starts with the result.
        - alert: EtcdAdmissionSlow
          expr: histogram_quantile(0.99, sum by (namespace, le) (rate(etcd_admission_review_duration_seconds_bucket{ {{- $ours -}} }[10m]))) > 0.5
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: The slowest 1% of reviews take over half a second.
            description: Look for CPU throttling, a starved node or very large objects.
        - alert: EtcdAdmissionCertificateExpiring
          expr: etcd_admission_certificate_expiry_timestamp_seconds{ {{- $ours -}} } - time() < {{ .certificateWarningDays }} * 86400
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: The serving certificate expires within {{ .certificateWarningDays }} days.
            description: Every call fails once it has. Renew the Secret; the pods need no restart.
        - alert: EtcdAdmissionCertificateRenewalFailing
          expr: etcd_admission_certificate_renewal_failing{ {{- $ours -}} } == 1
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The Secret holds a certificate that cannot be served.
            description: Running pods keep the old one, but a new pod would not start. The log names the fault.
        {{- if include "etcd-admission.hasGuard" $ }}
        - alert: EtcdGuardHoldsLong
          expr: max by (namespace) (etcd_admission_guard_longest_hold_seconds{ {{- $ours -}} }) > 600
          labels: {severity: warning}
          annotations:
            summary: A drain or a rollout has been waiting for an etcd for over 10 minutes.
            description: The log's lines with quorum-at-stake name the pod. Repair the member of its etcd that is down.
        - alert: EtcdGuardBlind
          expr: |-
            sum(increase(etcd_admission_guard_failures_total{ {{- $ours -}} }[10m])) > 0
            or sum(increase(apiserver_admission_webhook_fail_open_count{name=~".*[.]guard[.]admission[.]etcd[.]tkestack[.]io"}[10m])) > 0
          labels: {severity: warning, namespace: {{ quote $.Release.Namespace }}}
          annotations:
            summary: The guard lets evictions and deletes pass unchecked.
            description: It is down, or it cannot use the API server. Its log names the cause, such as a missing right.
        {{- end }}
        {{- if ($.Values.extensionApi).enabled }}
        - alert: EtcdClustersAtRisk
          expr: max by (namespace, rule) (etcd_admission_violating_clusters{ {{- $ours }},action="deny"}) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Stored EtcdClusters have a fault that the policy denies.
            description: kubectl get etcdclusterreports -A --field-selector status.allowed=false lists them.
        - alert: EtcdClustersAtRiskInNamespace
          {{- /* An AlertmanagerConfig gets only the alerts whose label namespace is its own. */}}
          expr: |-
            max by (namespace) (label_replace(
              etcd_admission_clusters_at_risk{ {{- $ours -}} }, "namespace", "$1", "cluster_namespace", "([^_]+)")) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: An etcd cluster in this namespace has a fault that the policy denies.
            description: kubectl get etcdclusterreports -n {{ "{{ $labels.namespace }}" }} names it.
        - alert: EtcdAdmissionReportsUnavailable
          expr: etcd_admission_reports_available{ {{- $ours -}} } == 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: etcd-admission cannot follow the stored EtcdClusters.
            description: Reports answer 503, and EtcdClustersAtRisk cannot fire. The log names the cause.
        {{- end }}
{{- end }}
{{- end }}

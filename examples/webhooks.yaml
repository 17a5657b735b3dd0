# Registers a webhook process that the API server can reach at 127.0.0.1:8443.
# Make a certificate and start the webhook with:
#   openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=etcd-admission -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.crt
#   etcd-admission serve --bind-address 127.0.0.1 --tls-cert-file tls.crt --tls-private-key-file tls.key
# Replace CA_BUNDLE with the base64 of the PEM certificate that signed the serving one.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: etcd-admission
webhooks:
  - name: defaults.admission.etcd.tkestack.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    reinvocationPolicy: IfNeeded
    clientConfig:
      url: https://127.0.0.1:8443/mutating-etcd
      caBundle: CA_BUNDLE
    rules:
      - apiGroups: [etcd.tkestack.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [etcdclusters]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: etcd-admission
webhooks:
  - name: rules.admission.etcd.tkestack.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      url: https://127.0.0.1:8443/validating-etcd
      caBundle: CA_BUNDLE
    rules:
      - apiGroups: [etcd.tkestack.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        # kubectl scale would bypass a webhook that names only etcdclusters.
        resources: [etcdclusters, etcdclusters/scale]
  - name: deletes.admission.etcd.tkestack.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      url: https://127.0.0.1:8443/validating-etcd
      caBundle: CA_BUNDLE
    # Other deletes never call the webhook, so they work while it is down.
    objectSelector:
      matchLabels:
        admission.etcd.tkestack.io/protected: "true"
    rules:
      - apiGroups: [etcd.tkestack.io]
        apiVersions: [v1alpha1]
        operations: [DELETE]
        resources: [etcdclusters]

# EtcdCluster, for a cluster without kstone-etcd-operator. Where the operator runs, keep its CRD.
# Kubernetes' own types are left open here; the webhook checks them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: etcdclusters.etcd.tkestack.io
spec:
  group: etcd.tkestack.io
  scope: Namespaced
  names:
    kind: EtcdCluster
    plural: etcdclusters
    singular: etcdcluster
    shortNames: [etcd]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      # No scale subresource: a Scale shows only the size, and so escapes the rules that weigh it against other fields.
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: SIZE, type: integer, jsonPath: .spec.size}
        - {name: STATUS, type: string, jsonPath: .status.phase}
        - {name: AGE, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          description: An etcd cluster, run by kstone-etcd-operator.
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              required: [size, version]
              properties:
                provider: {type: string, description: What runs the pods. Only TApp exists.}
                size: {type: integer, format: int32, description: "Voters and learners together, 1 to 7."}
                version: {type: string, description: "The etcd release, without a leading v."}
                repository: {type: string, description: "The image is <repository>:v<version>."}
                clientPort: {type: integer, format: int32, description: 2379 when absent.}
                learners:
                  type: array
                  description: The index of the member that joins without a vote, counting from 0.
                  items: {type: string}
                secure:
                  type: object
                  properties:
                    tls:
                      type: object
                      properties:
                        externalCerts:
                          type: object
                          description: Secrets that supply certificates. An empty name means unset.
                          required: [serverSecret, peerSecret, clientSecret]
                          properties:
                            serverSecret: {type: string}
                            peerSecret: {type: string}
                            clientSecret: {type: string}
                        autoTLSCert:
                          type: object
                          description: Certificates that the operator generates.
                          properties:
                            autoGenerateServerCert: {type: boolean}
                            autoGeneratePeerCert: {type: boolean}
                            autoGenerateClientCert: {type: boolean}
                            externalCASecret: {type: string}
                            extraServerCertSANs: {type: array, items: {type: string}}
                    auth:
                      type: object
                      properties:
                        credentialSecret:
                          type: object
                          description: The Secret with the operator's etcd user and password.
                          properties:
                            name: {type: string}
                            namespace: {type: string}
                template:
                  type: object
                  description: What each member's pod and volume claim get.
                  properties:
                    labels: {type: object, additionalProperties: {type: string}}
                    annotations: {type: object, additionalProperties: {type: string}}
                    extraArgs: {type: array, items: {type: string}, description: "etcd flags, as name=value."}
                    env: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                    affinity: {type: object, x-kubernetes-preserve-unknown-fields: true}
                    tolerations: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                    topologySpreadConstraints:
                      type: array
                      items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                    persistentVolumeClaimSpec:
                      type: object
                      description: Fixed at creation.
                      x-kubernetes-preserve-unknown-fields: true
                    resources: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              # The API server discards a patched status on create, so only this default makes the phase show.
              default: {phase: Creating}
              properties:
                phase: {type: string}
                controlPaused: {type: boolean}
                clientCertSecretName: {type: string}
                loadBalancer: {type: object, x-kubernetes-preserve-unknown-fields: true}
                conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                members:
                  type: array
                  items:
                    type: object
                    properties:
                      id: {type: number, description: "An unsigned 64-bit id, which no integer format holds."}
                      name: {type: string}
                      role: {type: string}
                      version: {type: string}
                      status: {type: string}
                      endpoint: {type: string}
                      clientURLs: {type: array, items: {type: string}}

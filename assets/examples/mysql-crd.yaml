apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mysqls.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: MySQL
    plural: mysqls
    shortNames: [my]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Replicas, type: integer, jsonPath: .spec.replicas}
        - {name: Ready, type: integer, jsonPath: .status.ready}
        - {name: Primary, type: string, jsonPath: .status.primary}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              default: {}
              properties:
                replicas: {type: integer, minimum: 0, maximum: 5, default: 1}
            status:
              type: object
              properties:
                primary: {type: string}
                ready: {type: integer}
                conditions:
                  type: array
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}

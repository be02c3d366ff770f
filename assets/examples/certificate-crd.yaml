apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: certificates.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Certificate
    plural: certificates
    shortNames: [cert]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Serial, type: integer, jsonPath: .status.serial}
        - {name: Expires, type: integer, jsonPath: .status.expires}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              default: {}
              properties:
                seconds: {type: integer, minimum: 20, default: 60}
            status:
              type: object
              properties:
                serial: {type: integer}
                expires: {type: integer}

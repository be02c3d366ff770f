apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sites.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Site
    plural: sites
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Theme, type: string, jsonPath: .spec.theme}
        - {name: Colour, type: string, jsonPath: .status.colour}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              default: {}
              properties:
                theme: {type: string, default: shared}
            status:
              type: object
              properties:
                colour: {type: string}

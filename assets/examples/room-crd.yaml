apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rooms.setpoint.example
spec:
  group: setpoint.example
  scope: Namespaced
  names:
    kind: Room
    plural: rooms
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Setpoint, type: integer, jsonPath: .spec.setpoint}
        - {name: Temperature, type: integer, jsonPath: .status.temperature}
        - {name: Cooling, type: boolean, jsonPath: .status.cooling}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              default: {}
              properties:
                setpoint: {type: integer, minimum: 16, maximum: 34, default: 26}
                initial: {type: integer, minimum: 16, maximum: 34}
                window: {type: string, enum: [open, closed], default: closed}
            status:
              type: object
              properties:
                temperature: {type: integer}
                cooling: {type: boolean}

apiVersion: setpoint.example/v1
kind: Room
metadata:
  name: office
spec:
  setpoint: 26
  initial: 29
  window: closed

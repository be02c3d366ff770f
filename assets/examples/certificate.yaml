apiVersion: example.com/v1
kind: Certificate
metadata:
  name: www
spec:
  seconds: 60   # how long it is valid

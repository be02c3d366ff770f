# The pod asks for nothing.
# Apply, and click it to see
# what it was given.
apiVersion: v1
kind: LimitRange
metadata:
  name: modest
spec:
  limits:
    - type: Container
      defaultRequest: {cpu: 500m}
      default: {cpu: "1"}
      max: {cpu: "1"}
---
apiVersion: v1
kind: Pod
metadata:
  name: plain
spec:
  containers:
    - name: web
      image: web:v1

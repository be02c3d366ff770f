# The pod asks for nothing, and
# admission fills that in. Try a
# new one with a limit of 2 CPUs.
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

apiVersion: v1
kind: ConfigMap
metadata:
  name: colours
  labels:
    theme: shared
data:
  colour: blue
---
apiVersion: example.com/v1
kind: Site
metadata:
  name: blog
spec:
  theme: shared
---
apiVersion: example.com/v1
kind: Site
metadata:
  name: docs
spec:
  theme: shared

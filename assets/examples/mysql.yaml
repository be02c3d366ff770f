apiVersion: example.com/v1
kind: MySQL
metadata:
  name: orders
spec:
  replicas: 2   # besides the primary

apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shop
spec:
  replicas: 2
  selector:
    matchExpressions:
      - key: app
        operator: In
        values: [shop, store]
      - key: env
        operator: NotIn
        values: [test]
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: shop:v1

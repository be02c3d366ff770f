# batch fills the nodes.
# Then turn urgent up to 1.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 1000
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: batch
spec:
  replicas: 3
  selector:
    matchLabels:
      app: batch
  template:
    metadata:
      labels:
        app: batch
    spec:
      containers:
        - name: batch
          image: batch:v1
          resources:
            requests:
              cpu: "3"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: urgent
spec:
  replicas: 0
  selector:
    matchLabels:
      app: urgent
  template:
    metadata:
      labels:
        app: urgent
    spec:
      priorityClassName: high
      containers:
        - name: urgent
          image: urgent:v1
          resources:
            requests:
              cpu: "2"

# Each pod gets a claim, and adds
# a line to a file on it. Delete
# one, and read its successor's log.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: diary
spec:
  replicas: 2
  serviceName: diary
  selector:
    matchLabels:
      app: diary
  template:
    metadata:
      labels:
        app: diary
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: diary
          image: busybox
          command: [sh, -c]
          args:
            - |
              date >> /data/starts
              cat /data/starts
              sleep infinity
          volumeMounts:
            - name: data
              mountPath: /data
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi

# Each pod adds a line to a
# file on its claim. Delete
# one, and read the log of
# its successor.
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
            - 'date >> /data/starts;
              cat /data/starts;
              sleep infinity'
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

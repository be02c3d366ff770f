apiVersion: example.com/v1
kind: Tracker
metadata:
  name: gps
spec:
  image: tracker:v1

# Claims that name no class get
# this one. Its provisioner makes
# a disk on the pod's node.
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: standard
  annotations:
    storageclass.kubernetes.io/is-default-class: "true"
provisioner: setpoint.example/disks
volumeBindingMode: WaitForFirstConsumer
reclaimPolicy: Delete

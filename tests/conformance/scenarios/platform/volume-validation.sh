# A volume needs a capacity, access modes and exactly one source. A claim needs access modes and a
# positive request. A class needs a provisioner. ReadWriteOncePod stands alone.
try() { note "$2 $3"; printf 'apiVersion: %s\nkind: %s\nmetadata: {name: bad}\n%s\n' "$@" | show kubectl create --dry-run=server -f -; }
pv() { try v1 PersistentVolume "spec: {$1}"; }
pvc() { try v1 PersistentVolumeClaim "spec: {$1}"; }
class() { try storage.k8s.io/v1 StorageClass "$1"; }
size='capacity: {storage: 1Gi}' once='accessModes: [ReadWriteOnce]' host='hostPath: {path: /mnt/data}' request='resources: {requests: {storage: 1Gi}}'
pv ''
pv "$size, accessModes: [RWO], $host"
pv "$size, accessModes: [ReadWriteOncePod, ReadWriteOnce], $host"
pv "capacity: {storage: 0}, $once, $host"
pv "capacity: {storage: 1GB}, $once, $host"
pv "$size, $once, $host, nfs: {server: files.example.com, path: /}"
pv "$size, $once, $host, persistentVolumeReclaimPolicy: Keep, volumeMode: Raw"
pv "$size, $once, local: {path: /mnt/ssd}"
pv "$size, $once, nfs: {path: share}"
pv "$size, $once, hostPath: {}"
pv "$size, $once, hostPath: {path: /mnt/data, type: Folder}"
pvc ''
pvc "accessModes: [ReadWrite], $request"
pvc "accessModes: [ReadWriteOncePod, ReadOnlyMany], $request"
pvc "$once, resources: {requests: {storage: 0}}"
pvc "$once, $request, volumeMode: Raw"
pvc "$once, $request, storageClassName: Fast_SSD"
pvc "$once, $size"
class ''
class 'provisioner: not a name'
class $'provisioner: example.com/disk\nreclaimPolicy: Recycle'
class $'provisioner: example.com/disk\nvolumeBindingMode: Later'
note "a pod's volume without a claim name"
pod bad app:v1 '' 'volumes: [{name: data, persistentVolumeClaim: {}}]' | show kubectl create -f -

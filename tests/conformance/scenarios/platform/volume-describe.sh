# A volume defaults to Retain and Filesystem, and both volumes and claims get a protection finalizer.
# Binding annotates both, and gives the claim the volume's whole capacity and all its access modes.
pv() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: %s, labels: {name: %s}}\nspec: {capacity: {storage: %s}, accessModes: [%s], %s}\n' "$1" "$@" | kubectl create -f -; }
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
use() { pod "$1" app:v1 '' "volumes: [{name: data, persistentVolumeClaim: {claimName: $2}}]" | kubectl create -f -; }
pv disk 10Gi ReadWriteOnce 'storageClassName: manual, hostPath: {path: /mnt/data}'
pv share 5Gi 'ReadWriteMany, ReadOnlyMany, ReadWriteOnce' 'mountOptions: [hard, nfsvers=4.1], nfs: {server: files.example.com, path: /share}'
pv ssd 1500Mi ReadWriteOncePod 'storageClassName: local, volumeMode: Block, local: {path: /mnt/ssd}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-2]}]}]}}'
sim settle
show kubectl get pv disk -o yaml
show kubectl describe pv disk ssd
pvc data 3Gi ReadWriteOnce 'storageClassName: manual'
pvc files 1Gi ReadWriteMany
pvc waiting 50Gi ReadWriteOnce
sim settle
use web data
use web-2 data
sim settle
show kubectl get pv -o wide
show kubectl get pvc -o wide
show kubectl get pv disk -o yaml
show kubectl get pvc data -o yaml
show kubectl get pvc waiting -o yaml
show kubectl describe pv share
show kubectl describe pvc data files
show kubectl describe pvc waiting --show-events=false
show kubectl describe pod web --show-events=false | sed -n '1p; /^Volumes:/,/ReadOnly:/p'

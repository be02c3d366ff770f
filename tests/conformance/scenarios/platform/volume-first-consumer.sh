# Under WaitForFirstConsumer the scheduler picks a node and a volume together, and the pod then
# stays with that volume's node. With an external provisioner it only marks the claim with its
# choice of node, and the pod waits.
class() { printf 'apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: %s}\nprovisioner: %s\n%b\n' "$1" "$2" "${3:-}" | kubectl create -f -; }
pv() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: %s, labels: {name: %s}}\nspec: {capacity: {storage: %s}, accessModes: [%s], %s}\n' "$1" "$@" | kubectl create -f -; }
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
events_of() { kubectl get events --field-selector "involvedObject.kind=$1" -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
use() { pod "$1" app:v1 '' "volumes: [{name: data, persistentVolumeClaim: {claimName: $2}}]" | kubectl create -f -; }
why() { kubectl get pod "$1" -o 'jsonpath={.status.conditions[0].reason}: {.status.conditions[0].message}'; }
disk() { pv "$1" "$2" ReadWriteOnce "storageClassName: local, local: {path: /mnt/$1}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [$3]}]}]}}"; }
class local kubernetes.io/no-provisioner 'volumeBindingMode: WaitForFirstConsumer'
class dynamic rancher.io/local-path 'volumeBindingMode: WaitForFirstConsumer'
disk small 2Gi node-2
pvc data 1Gi ReadWriteOnce 'storageClassName: local'
pvc big 5Gi ReadWriteOnce 'storageClassName: local'
pvc made 1Gi ReadWriteOnce 'storageClassName: dynamic'
sim settle
show kubectl get pv,pvc
show events_of PersistentVolumeClaim
use db data
ready db
show kubectl get pv small -o 'jsonpath={.metadata.annotations} {.spec.claimRef.name}'
show kubectl get pvc data -o 'jsonpath={.metadata.annotations} {.spec.volumeName}'
use bulk big
sim settle
show why bulk
kubectl delete pod bulk
disk large 9Gi node-3
sim settle
use bulk big
ready bulk
note "a bound volume on a cordoned node"
kubectl cordon node-2
use second data
sim settle
show why second
note "only node-1 is open, and no provisioner runs"
kubectl cordon node-3
use app made
sim settle
show kubectl get pvc made -o 'jsonpath={.metadata.annotations} {.status}'
show kubectl get pod app -o 'jsonpath={.status}'
show events_of PersistentVolumeClaim | grep -E '^\$|^made .* ExternalProvisioning'
show kubectl get pods -o "$NODES"
show kubectl get pvc

# A pod stays Pending while its claim is missing or being deleted, or while another pod uses its
# ReadWriteOncePod claim. Pods that have no node do not hold up a claim's deletion.
pv() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: %s, labels: {name: %s}}\nspec: {capacity: {storage: %s}, accessModes: [%s], %s}\n' "$1" "$@" | kubectl create -f -; }
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
use() { pod "$1" app:v1 '' "volumes: [{name: data, persistentVolumeClaim: {claimName: $2}}]" | kubectl create -f -; }
why() { kubectl get pod "$1" -o 'jsonpath={.status.conditions[0].reason}: {.status.conditions[0].message}'; }
nfs='nfs: {server: files.example.com, path: /}'
kubectl cordon node-2 node-3
pv shared 1Gi ReadWriteOnce "$nfs"
pv solo 1Gi ReadWriteOncePod "$nfs"
use early data
sim settle
show why early
pvc data 1Gi ReadWriteOnce
ready early
show kubectl delete pvc data --wait=false
sim settle
use late data
sim settle
show why late
show kubectl describe pvc data --show-events=false
show kubectl delete pod early
sim settle
show kubectl get pvc
pvc only 1Gi ReadWriteOncePod
sim settle
use one only
sim settle
use two only
sim settle
show kubectl get pvc
show why two
show kubectl delete pod one
ready two
show kubectl get pods

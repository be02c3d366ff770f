# A bound volume outlives its deletion until its claim goes. A Released volume is Available again
# without its claimRef. Delete fails for a volume that no plugin can delete. A claim whose volume is
# gone is Lost.
pv() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: %s, labels: {name: %s}}\nspec: {capacity: {storage: %s}, accessModes: [%s], %s}\n' "$1" "$@" | kubectl create -f -; }
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
events_of() { kubectl get events --field-selector "involvedObject.kind=$1" -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
nfs='nfs: {server: files.example.com, path: /}'
for name in kept doomed dropped forced; do
  pv "$name" 1Gi ReadWriteOnce "storageClassName: $name, $nfs"
  pvc "$name" 1Gi ReadWriteOnce "storageClassName: $name"
done
kubectl wait pvc --all '--for=jsonpath={.status.phase}=Bound' --timeout=60s
show kubectl patch pv dropped -p '{"spec":{"persistentVolumeReclaimPolicy":"Delete"}}'
show kubectl delete pv doomed forced --wait=false
sim settle
show kubectl get pv
show kubectl describe pv doomed
show kubectl delete pvc kept doomed dropped
show kubectl patch pv forced -p '{"metadata":{"finalizers":null}}'
sim settle
show kubectl get pv
show kubectl get pv kept -o 'jsonpath={.metadata.annotations} {.spec.claimRef.name} {.status}'
show kubectl get pv dropped -o 'jsonpath={.metadata.finalizers} {.status}'
show events_of PersistentVolume
show kubectl get pvc
show kubectl get pvc forced -o 'jsonpath={.spec.volumeName} {.status}'
show events_of PersistentVolumeClaim | grep -E '^\$|^forced Warning ClaimLost'
note "a new claim of the same name does not get the Released volume"
pvc kept 1Gi ReadWriteOnce 'storageClassName: kept'
sim settle
show kubectl get pvc kept
kubectl delete pvc kept
show kubectl patch pv kept -p '{"spec":{"claimRef":null}}'
sim settle
show kubectl get pv kept
show kubectl delete pv kept dropped

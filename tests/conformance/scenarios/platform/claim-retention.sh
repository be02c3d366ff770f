# A StatefulSet keeps its claims by default. whenDeleted: Delete makes the set their owner, and
# whenScaled: Delete removes the claims of the pods that a scale-down removes.
pv() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: %s, labels: {name: %s}}\nspec: {capacity: {storage: %s}, accessModes: [%s], %s}\n' "$1" "$@" | kubectl create -f -; }
events_of() { kubectl get events --field-selector "involvedObject.kind=$1" -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
policy() { kubectl patch sts db -p "{\"spec\":{\"persistentVolumeClaimRetentionPolicy\":{\"whenDeleted\":\"$1\",\"whenScaled\":\"$2\"}}}"; }
scale() { show kubectl scale sts db "--replicas=$1"; sim settle; show kubectl get pvc -o "$OWNERS"; }
for size in 1 2 3; do pv "disk-$size" "${size}Gi" ReadWriteOnce 'storageClassName: manual, nfs: {server: files.example.com, path: /}'; done
sim settle
{
  statefulset db 3 db:v1 '' 'volumeMounts: [{name: data, mountPath: /data}]'
  echo '  volumeClaimTemplates: [{metadata: {name: data, labels: {tier: gold}}, spec: {accessModes: [ReadWriteOnce], storageClassName: manual, resources: {requests: {storage: 1Gi}}}}]'
} | kubectl create -f -
show kubectl wait sts/db '--for=jsonpath={.status.readyReplicas}=3' --timeout=90s
sim settle
show kubectl get sts db -o 'jsonpath={.spec.persistentVolumeClaimRetentionPolicy} {.spec.volumeClaimTemplates}'
show kubectl describe sts db --show-events=false | grep -v '^CreationTimestamp:'
show events_of StatefulSet
show kubectl get pvc --show-labels
show policy Keep Retain
show policy Delete Retain
sim settle
show kubectl get pvc data-db-0 -o 'jsonpath={.metadata.ownerReferences}'
scale 2
show policy Retain Delete
sim settle
show kubectl get pvc -o "$OWNERS"
scale 1
show policy Delete Delete
sim settle
show kubectl delete sts db
sim settle
show kubectl get pvc -o "$OWNERS"
show kubectl get pv

# A quota counts claims and the storage they request, bound or not, in all or for one class. A
# StatefulSet whose claim is refused creates no pod, and says why in its events.
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
events_of() { kubectl get events --field-selector "involvedObject.kind=$1" -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
show kubectl create quota storage --hard=persistentvolumeclaims=3,requests.storage=10Gi,gold.storageclass.storage.k8s.io/requests.storage=2Gi,gold.storageclass.storage.k8s.io/persistentvolumeclaims=1
sim settle
show pvc one 4Gi ReadWriteOnce
show pvc large 7Gi ReadWriteOnce
show pvc gold-large 3Gi ReadWriteOnce 'storageClassName: gold'
show pvc gold 1500Mi ReadWriteOnce 'storageClassName: gold'
show pvc gold-again 100Mi ReadWriteOnce 'storageClassName: gold'
show pvc three 1Gi ReadWriteOnce
show pvc four 1Gi ReadWriteOnce
sim settle
show kubectl get quota
show kubectl describe quota storage
{
  statefulset db 1
  echo '  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]'
} | kubectl create -f -
sim run 3s
show kubectl get pods
show events_of StatefulSet
kubectl delete sts db
show kubectl delete pvc one gold
sim settle
show kubectl describe quota storage

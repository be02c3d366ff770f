# A claim's spec is fixed, except that a bound claim may grow if its class allows expansion. A
# volume's source, mode and node affinity are fixed, but its capacity may change.
class() { printf 'apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: %s}\nprovisioner: %s\n%b\n' "$1" "$2" "${3:-}" | kubectl create -f -; }
pv() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: %s, labels: {name: %s}}\nspec: {capacity: {storage: %s}, accessModes: [%s], %s}\n' "$1" "$@" | kubectl create -f -; }
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
events_of() { kubectl get events --field-selector "involvedObject.kind=$1" -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
# patch KIND NAME SPEC: without the diff that follows some refusals.
patch() { show kubectl patch "$1" "$2" -p "{\"spec\":$3}" | grep -vE '^! ([-+ @]|$)'; }
resize() { patch pvc "$1" "{\"resources\":{\"requests\":{\"storage\":\"$2\"}}}"; }
class fixed kubernetes.io/no-provisioner
class elastic kubernetes.io/no-provisioner 'allowVolumeExpansion: true'
for name in manual fixed elastic; do pv "$name" 2Gi ReadWriteOnce "storageClassName: $name, nfs: {server: files.example.com, path: /}"; done
sim settle
for name in manual fixed elastic; do pvc "$name" 2Gi ReadWriteOnce "storageClassName: $name"; done
sim settle
pvc pending 9Gi ReadWriteOnce 'storageClassName: elastic'
sim settle
patch pvc manual '{"accessModes":["ReadWriteMany"]}'
patch pvc manual '{"storageClassName":"fixed"}'
patch pvc manual '{"volumeName":"fixed"}'
patch pvc manual '{"volumeMode":"Block"}'
resize manual 3Gi
resize fixed 3Gi
resize pending 10Gi
resize pending 1Gi
resize elastic 1Gi
resize elastic 3Gi
sim settle
show kubectl get pvc elastic -o 'jsonpath={.spec.resources} {.status}'
show events_of PersistentVolumeClaim | grep -v '^pending '
patch pv manual '{"nfs":{"path":"/other"}}'
patch pv manual '{"volumeMode":"Block"}'
patch pv manual '{"capacity":{"storage":"5Gi"}}'
patch pv manual '{"nodeAffinity":{"required":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"disk","operator":"Exists"}]}]}}}'
patch pv manual '{"nodeAffinity":null}'
sim settle
show kubectl get pv,pvc

# A hostPath volume, a claim and a pod, with the usual slips: a claim of the wrong class cannot be
# corrected in place, a mount needs a volume of its name, and a claim serves only its own namespace.
cat >pv.yaml <<YAML
apiVersion: v1
kind: PersistentVolume
metadata: {name: task-volume, labels: {type: local}}
spec: {storageClassName: manual, capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /mnt/data}}
YAML
claim() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: task-claim}\nspec: {storageClassName: %s, accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}\n' "$@" >pvc.yaml; }
user() { pod task web:v1 '' 'volumes: [{name: store, persistentVolumeClaim: {claimName: task-claim}}]' "volumeMounts: [{name: $1, mountPath: /html}]"; }
show kubectl apply -f pv.yaml
claim manual 3GB; show kubectl apply -f - <pvc.yaml
claim standard 3Gi; show kubectl apply -f pvc.yaml
user storage | show kubectl apply -f -
user store | show kubectl apply -f -
sim settle
show kubectl get pv,pvc,pods
show kubectl describe pvc task-claim --show-events=false
show kubectl get pod task -o 'jsonpath={.status.conditions[0].message}'
claim manual 3Gi; show kubectl apply -f pvc.yaml
show kubectl replace --force -f pvc.yaml
show kubectl wait pod/task --for=condition=Ready --timeout=60s
show kubectl get pv,pvc -o wide
show kubectl get pvc task-claim -o yaml
show kubectl describe pod task | sed -n '/^  store:/,/ReadOnly/p'
show kubectl apply -f pv.yaml -f pvc.yaml
show kubectl replace -f pvc.yaml
claim manual 5Gi; show kubectl apply -f pvc.yaml
kubectl create namespace other
sim settle
user store | kubectl create -n other -f -
sim settle
show kubectl get pod task -n other -o 'jsonpath={.status.conditions[0].message}'
show kubectl get pv -n other --sort-by=.spec.capacity.storage -o custom-columns=NAME:.metadata.name,CAPACITY:.spec.capacity.storage,CLAIM:.spec.claimRef.name
show kubectl delete pvc task-claim --timeout=3s
show kubectl get pvc -A
show kubectl delete pod task
sim settle
show kubectl describe pv task-volume
show kubectl patch pv task-volume -p '{"spec":{"persistentVolumeReclaimPolicy":"delete"}}'
show kubectl patch pv task-volume -p '{"spec":{"persistentVolumeReclaimPolicy":"Delete"}}'
sim settle
show kubectl get pv
show kubectl get pv task-volume -o 'jsonpath={.status.message}'
show kubectl delete -f pv.yaml

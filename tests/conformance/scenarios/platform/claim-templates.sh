# A StatefulSet without storage waits at its first pod. A late default class reaches the claim.
# Claim templates cannot change, but the set can be orphaned and made again.
set_of() { statefulset web 2 web:v1 '' 'volumeMounts: [{name: www, mountPath: /html}]'; echo "  volumeClaimTemplates: [{metadata: {name: ${2:-www}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: $1}}}}]"; }
volume() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: disk-%s}\nspec: {capacity: {storage: 5Gi}, accessModes: [ReadWriteOnce], storageClassName: local, local: {path: /mnt/disk}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-%s]}]}]}}}\n' "$1" "$1"; }
why() { show kubectl get pod "$1" -o 'jsonpath={.status.conditions[0].message}'; }
set_of 1Gi | show kubectl apply -f -
sim settle
show kubectl get sts,pods,pvc
why web-0
show kubectl describe sts web | sed -n '/^Volume Claims/,$p'
show kubectl get sts web -o 'jsonpath={.spec.volumeClaimTemplates}'
set_of 1Gi | show kubectl apply -f -
volume 2 | kubectl create -f -
printf 'apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: local}\nprovisioner: kubernetes.io/no-provisioner\nvolumeBindingMode: WaitForFirstConsumer\n' | show kubectl apply -f -
sim run 15s
show kubectl patch storageclass local -p '{"metadata":{"annotations":{"storageclass.kubernetes.io/is-default-class":"true"}}}'
show kubectl get sc
show kubectl describe sc local
sim run 35s
# The real scheduler does not hear of that change for minutes, so the pod is made anew.
show kubectl get pvc www-web-0 -o "jsonpath={.spec.storageClassName}"
show kubectl delete pod web-0
sim settle
show kubectl wait pod/web-0 --for=condition=Ready --timeout=90s
sim settle
why web-1
volume 3 | kubectl create -f -
sim settle
# The real scheduler may look before the volume is Available and not again for minutes, so start afresh.
kubectl delete pod web-1
sim settle
show kubectl wait pod/web-1 --for=condition=Ready --timeout=90s
sim settle
show kubectl get pods -o "$NODES"
show kubectl get pvc -l app=web
set_of 2Gi | show kubectl apply -f -
show kubectl delete sts web --cascade=orphan
set_of 2Gi | show kubectl apply -f -
sim settle
show kubectl get pods -o "$OWNERS"
show kubectl get pvc -o custom-columns=NAME:.metadata.name,ASKS:.spec.resources.requests.storage
show kubectl drain node-2
sim settle
why web-0
show kubectl delete sts web
sim settle
show kubectl delete pvc -l app=web
sim settle
show kubectl get pv
note 'the template and the mount have different names'
set_of 1Gi data | show kubectl apply -f -
sim settle
show kubectl get sts,pods,pvc

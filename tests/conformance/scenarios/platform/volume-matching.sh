# A claim needs a volume of its class and volume mode that has its access modes, its size and the
# labels it selects. The fewest access modes win before the smallest size. volumeName picks a
# volume, and claimRef reserves one. A Pending claim binds once a volume appears, within 15 s.
pv() { printf 'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: %s, labels: {name: %s}}\nspec: {capacity: {storage: %s}, accessModes: [%s], %s}\n' "$1" "$@" | kubectl create -f -; }
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
events_of() { kubectl get events --field-selector "involvedObject.kind=$1" -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
nfs='nfs: {server: files.example.com, path: /}'
pv multi 1Gi 'ReadWriteOnce, ReadWriteMany' "$nfs"
pv single 2Gi ReadWriteOnce "$nfs"
pv labelled 7Gi ReadWriteOnce "$nfs"
pv named 8Gi ReadWriteOnce "$nfs"
pv reserved 9Gi ReadWriteOnce "claimRef: {namespace: default, name: owner}, $nfs"
pv classy 1Gi ReadWriteOnce "storageClassName: manual, $nfs"
sim settle
show kubectl get pv
pvc any 1Gi ReadWriteOnce
pvc picky 1Gi ReadWriteOnce 'selector: {matchLabels: {name: labelled}}'
pvc direct 1Gi ReadWriteOnce 'volumeName: named'
pvc owner 1Gi ReadWriteOnce
kubectl wait pvc --all '--for=jsonpath={.status.phase}=Bound' --timeout=60s
pvc big 9Gi ReadWriteOnce
pvc readers 1Gi ReadOnlyMany
pvc raw 1Gi ReadWriteOnce 'volumeMode: Block'
pvc named-absent 1Gi ReadWriteOnce 'volumeName: nope'
pvc named-class 1Gi ReadWriteOnce 'volumeName: classy'
pvc named-modes 1Gi ReadOnlyMany 'volumeName: multi'
pvc named-small 5Gi ReadWriteOnce 'volumeName: multi'
pvc named-taken 1Gi ReadWriteOnce 'volumeName: single'
sim settle
show kubectl get pvc
show kubectl get pv,pvc -o 'custom-columns=KIND:.kind,NAME:.metadata.name,ANNOTATIONS:.metadata.annotations'
show events_of PersistentVolumeClaim
pv late 20Gi ReadWriteOnce "$nfs"
show kubectl wait pvc/big '--for=jsonpath={.status.phase}=Bound' --timeout=60s
show kubectl get pv

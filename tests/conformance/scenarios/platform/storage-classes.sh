# A class defaults to Delete and Immediate, and its provisioning fields cannot change. A Pending
# claim's event says what it waits for. The default class goes to claims that name none, even older
# ones, but not to a claim whose class is the empty string. Of two defaults, the newer wins.
class() { printf 'apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: %s}\nprovisioner: %s\n%b\n' "$1" "$2" "${3:-}" | kubectl create -f -; }
pvc() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: %s}\nspec: {resources: {requests: {storage: %s}}, accessModes: [%s], %s}\n' "$1" "$2" "$3" "${4:-}" | kubectl create -f -; }
events_of() { kubectl get events --field-selector "involvedObject.kind=$1" -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
default() { kubectl annotate sc "$1" storageclass.kubernetes.io/is-default-class=true; }
show kubectl get sc
class fast rancher.io/local-path
class lazy rancher.io/local-path 'volumeBindingMode: WaitForFirstConsumer\nreclaimPolicy: Retain\nallowVolumeExpansion: true\nparameters: {type: ssd, tier: gold}\nmountOptions: [discard]\nallowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a, b]}]}]'
show kubectl get sc fast -o yaml
show kubectl describe sc lazy
pvc unset 1Gi ReadWriteOnce
pvc empty 1Gi ReadWriteOnce 'storageClassName: ""'
pvc unknown 1Gi ReadWriteOnce 'storageClassName: nope'
pvc external 1Gi ReadWriteOnce 'storageClassName: fast'
pvc waiting 1Gi ReadWriteOnce 'storageClassName: lazy'
sim run 2s
class static kubernetes.io/no-provisioner
sim settle
pvc manual 1Gi ReadWriteOnce 'storageClassName: static'
sim settle
show events_of PersistentVolumeClaim
show kubectl get pvc external -o 'jsonpath={.metadata.annotations} {.status}'
show default fast
show kubectl wait pvc/unset '--for=jsonpath={.spec.storageClassName}=fast' --timeout=60s
pvc admitted 1Gi ReadWriteOnce
show kubectl get sc -o wide
show kubectl describe sc fast
show default static
sim settle
pvc newest 1Gi ReadWriteOnce
show kubectl get sc
show kubectl get pvc
show kubectl patch sc fast -p '{"provisioner":"example.com/other","parameters":{"type":"hdd"},"reclaimPolicy":"Retain","volumeBindingMode":"WaitForFirstConsumer"}'
show kubectl patch sc fast -p '{"allowVolumeExpansion":true,"mountOptions":["discard"]}'
show kubectl delete sc fast

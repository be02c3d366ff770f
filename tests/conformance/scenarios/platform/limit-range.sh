# A LimitRange gives containers the requests and limits they lack, says so in an annotation, and
# refuses pods and claims outside its bounds. It leaves existing pods alone. Its own default comes
# from max, and its defaultRequest from default or else min.
range() { printf 'apiVersion: v1\nkind: LimitRange\nmetadata: {name: %s}\nspec: {limits: [%s]}\n' "$1" "$2"; }
try() { note "resources: {$1}" && pod try app:v1 '' '' "resources: {$1}" | show kubectl create -f - --dry-run=server -o 'jsonpath={.spec.containers[0].resources} {.status.qosClass} {.metadata.annotations}'; }
claim() { printf 'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}\nspec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}\n' "$1"; }
pod old app:v1 | kubectl create -f -
range bounds '{type: Container, max: {cpu: 800m}, min: {cpu: 200m, memory: 64Mi}}' | show kubectl apply -f -
sim settle
show kubectl get limits
show kubectl get limitrange bounds -o 'jsonpath={.spec}'
show kubectl describe limitrange bounds | { sed -u 5q && sort; } # the resources of one type come in any order
show kubectl get pod old -o 'jsonpath={.spec.containers[0].resources}'
try ''
try 'limits: {cpu: 500m}'
try 'requests: {cpu: 300m, memory: 64Mi}'
try 'requests: {cpu: 900m}'
try 'requests: {cpu: 100m}, limits: {cpu: 1500m}'
pod init app:v1 '' 'initContainers: [{name: setup, image: "setup:v1"}]' | show kubectl create -f - --dry-run=server -o 'jsonpath={.spec.initContainers[0].resources} {.metadata.annotations}'
rs web 1 web:v1 '' 'resources: {limits: {cpu: 2}}' | kubectl create -f -
sim run 3s
show kubectl get rs web -o 'jsonpath={.status.conditions[0].type} {.status.conditions[0].reason} {.status.conditions[0].message}'
kubectl get events --field-selector reason=FailedCreate -o 'jsonpath={range .items[*]}{.type} {.reason} {.message}{"\n"}{end}' | sed -E 's/^(.*)\(combined from similar events\): /\1/; s/web-[a-z0-9]{5}/web-ID/' | sort -u
kubectl delete rs/web limitrange/bounds
range all '{type: Container, default: {memory: 512Mi}, defaultRequest: {memory: 256Mi}, maxLimitRequestRatio: {memory: 2}},
  {type: Pod, max: {cpu: 1}, min: {cpu: 100m}}, {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 2Gi}}' | kubectl create -f -
sim settle
show kubectl describe limitrange all
show kubectl describe namespace default | sed -n '/^No resource quota/,$p'
try ''
try 'limits: {cpu: 2}'
try 'requests: {memory: 100Mi}, limits: {cpu: 1, memory: 250Mi}'
try 'limits: {cpu: 50m}'
for size in 500Mi 5Gi 2Gi; do claim $size | show kubectl create -f - --dry-run=server; done
for limits in '{type: Container, min: {cpu: 2}, max: {cpu: 1}}' '{type: Container, default: {cpu: 1}, defaultRequest: {cpu: 2}}' \
  '{type: Pod, default: {cpu: 1}, defaultRequest: {cpu: 1}}' '{type: container}' '{max: {cpu: 1}}' '{type: Pod}, {type: Pod}' '{type: PersistentVolumeClaim}' \
  '{type: Container, maxLimitRequestRatio: {cpu: 500m}}' '{type: Container, max: {ram: 1Gi}}'; do
  note "$limits"
  range bad "$limits" | show kubectl create -f - --dry-run=server
done

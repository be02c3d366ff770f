# An autoscaler does nothing, and says why in conditions and events, when a container has no request,
# the target is missing or cannot scale, no pod runs, or another autoscaler selects the same pods.
# hpa NAME TARGET SPEC_FIELDS
hpa() { printf 'apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: %s}\nspec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}, %s}\n' "$@"; }
reaches() { kubectl wait "hpa/$1" "--for=jsonpath={.status.$2}=$3" --timeout=120s; }
described() { kubectl describe hpa "$1" | sed '/^CreationTimestamp:/d; /^Events:/,$d'; }
happened() { kubectl get events --field-selector "involvedObject.kind=HorizontalPodAutoscaler,involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
requests='resources: {requests: {cpu: 100m}}'
deployment bare 1 | kubectl create -f -
deployment shared 1 app:v1 '' "$requests" | kubectl create -f -
deployment waiting 1 app:missing '' "$requests" | kubectl create -f -
deployment unready 1 app:unready '' "$requests" | kubectl create -f -
daemonset agent | kubectl create -f -
kubectl expose deployment bare --port=80
sim load bare 50
sim run 20s
for name in bare lost waiting unready; do hpa $name $name 'maxReplicas: 5' | kubectl create -f -; done
hpa agent agent 'maxReplicas: 5' | sed 's/kind: Deployment/kind: DaemonSet/' | kubectl create -f -
hpa typo bare 'maxReplicas: 5' | sed 's/kind: Deployment/kind: Deploy/' | kubectl create -f -
hpa one shared 'maxReplicas: 5' | kubectl create -f -
show reaches one currentReplicas 1
hpa two shared 'maxReplicas: 5' | kubectl create -f -
show reaches two 'conditions[?(@.type=="ScalingActive")].reason' AmbiguousSelector
sim run 20s
show kubectl get hpa
show described bare
show kubectl get hpa bare lost -o 'jsonpath={range .items[*]}{.status}{"\n"}{end}'
show described lost
note "the autoscalers that an AmbiguousSelector message lists come in any order"
for name in bare lost waiting unready agent typo one two; do
  show kubectl get hpa $name -o 'jsonpath={range .status.conditions[*]}{.type} {.status} {.reason}: {.message}{"\n"}{end}'
  show happened $name
done | sed -E 's|default/two default/one|default/one default/two|' | uniq
kubectl delete hpa two
show reaches one 'conditions[?(@.type=="ScalingActive")].reason' ValidMetricFound

# A behavior limits how fast an autoscaler moves. Its default lets a step add 4 pods or 100%,
# whichever is more. A policy allows so much change in each period, Disabled allows none, and the
# stabilisation window holds the count up for that long after the load ends.
# hpa NAME TARGET SPEC_FIELDS
hpa() { printf 'apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: %s}\nspec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}, %s}\n' "$@"; }
reaches() { kubectl wait "hpa/$1" "--for=jsonpath={.status.$2}=$3" --timeout=120s; }
described() { kubectl describe hpa "$1" | sed '/^CreationTimestamp:/d; /^Events:/,$d'; }
rescales() { kubectl get events --field-selector "reason=SuccessfulRescale,involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.message}{"\n"}{end}'; }
state() { kubectl get hpa "$1" -o 'jsonpath={.status.currentReplicas} {.status.desiredReplicas}{"\n"}{range .status.conditions[*]}{.type} {.status} {.reason}: {.message}{"\n"}{end}'; }
for name in quick slow frozen kept shrinking; do
  case $name in kept | shrinking) replicas=4 ;; *) replicas=1 ;; esac
  deployment $name $replicas app:v1 '' 'resources: {requests: {cpu: 100m}}' | kubectl create -f -
  kubectl expose deployment $name --port=80
done
for name in quick slow frozen; do sim load $name 1000; done
sim run 20s
hpa quick quick 'maxReplicas: 12, behavior: {scaleDown: {stabilizationWindowSeconds: 60}}' | kubectl create -f -
hpa slow slow 'maxReplicas: 12, behavior: {scaleUp: {selectPolicy: Min, policies: [{type: Pods, value: 2, periodSeconds: 600}, {type: Percent, value: 900, periodSeconds: 600}]}}' | kubectl create -f -
hpa frozen frozen 'maxReplicas: 12, behavior: {scaleUp: {selectPolicy: Disabled}}' | kubectl create -f -
hpa kept kept 'maxReplicas: 12, behavior: {scaleDown: {stabilizationWindowSeconds: 0, selectPolicy: Disabled}}' | kubectl create -f -
hpa shrinking shrinking 'maxReplicas: 12, behavior: {scaleDown: {stabilizationWindowSeconds: 0, policies: [{type: Percent, value: 50, periodSeconds: 600}]}}' | kubectl create -f -
show reaches quick currentReplicas 12
sim run 20s
show kubectl get hpa
for name in quick slow frozen kept shrinking; do
  show state $name
  show rescales $name
done
show described slow
show described kept
sim load quick 0
show reaches quick 'currentMetrics[0].resource.current.averageUtilization' 1
sim run 15s
show described quick
show reaches quick currentReplicas 1
show state quick
show rescales quick

# A target is a share of the pods' requests or an average value, of cpu or memory, for the pod or for
# one container. Of several metrics, the one that asks for most wins. A cpu limit caps the usage.
# hpa NAME TARGET SPEC_FIELDS
hpa() { printf 'apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: %s}\nspec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}, %s}\n' "$@"; }
reaches() { kubectl wait "hpa/$1" "--for=jsonpath={.status.$2}=$3" --timeout=120s; }
described() { kubectl describe hpa "$1" | sed '/^CreationTimestamp:/d; /^Events:/,$d'; }
rescales() { kubectl get events --field-selector "reason=SuccessfulRescale,involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.message}{"\n"}{end}'; }
metric() { echo "{type: Resource, resource: {name: $1, target: {type: $2}}}"; }
for name in average memory both capped container; do
  deployment $name 1 app:v1 '' 'resources: {requests: {cpu: 100m, memory: 32Mi}, limits: {cpu: 300m}}' | kubectl create -f -
  kubectl expose deployment $name --port=80
done
sim load average 25
sim load both 14
sim load capped 1000
sim load container 9
sim run 20s
hpa average average "maxReplicas: 5, metrics: [$(metric cpu 'AverageValue, averageValue: 90m')]" | kubectl create -f -
hpa memory memory "maxReplicas: 3, metrics: [$(metric memory 'Utilization, averageUtilization: 20')]" | kubectl create -f -
hpa both both "maxReplicas: 5, metrics: [$(metric memory 'AverageValue, averageValue: 100Mi'), $(metric cpu 'Utilization, averageUtilization: 50'),
  $(metric memory 'Utilization, averageUtilization: 90')]" | kubectl create -f -
hpa capped capped 'maxReplicas: 2' | kubectl create -f -
hpa container container 'maxReplicas: 5, metrics: [{type: ContainerResource, containerResource: {name: cpu, container: main, target: {type: Utilization, averageUtilization: 48}}}]' | kubectl create -f -
show reaches container currentReplicas 2
sim run 35s
show kubectl get hpa
for name in average memory both container; do
  show kubectl get hpa $name -o 'jsonpath={.status.currentMetrics}'
  show described $name
  show rescales $name
done

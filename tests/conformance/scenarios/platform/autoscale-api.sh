# autoscaling/v1 and v2 are views of one object. It defaults to one replica and 80% cpu, and a
# behavior that is given in part is filled in. kubectl autoscale writes one for anything that scales.
# hpa NAME TARGET SPEC_FIELDS
hpa() { printf 'apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: %s}\nspec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}, %s}\n' "$@"; }
spec() { show "$@" --dry-run=server -o 'jsonpath={.apiVersion} {.metadata.name} {.spec}'; }
old() { hpa "$@" | sed 's|autoscaling/v2|autoscaling/v1|'; }
deployment web 0 | kubectl create -f -
statefulset db 0 | kubectl create -f -
daemonset agent | kubectl create -f -
old classic web 'maxReplicas: 5, targetCPUUtilizationPercentage: 50' | show kubectl apply -f -
old classic web 'maxReplicas: 5, targetCPUUtilizationPercentage: 60' | show kubectl apply -f -
show kubectl get hpa classic -o 'jsonpath={.apiVersion} {.spec}'
show kubectl get hpa.v1.autoscaling classic -o 'jsonpath={.apiVersion} {.spec}'
show kubectl get horizontalpodautoscalers.v1.autoscaling classic -o 'jsonpath={.apiVersion} {.spec}'
old plain web 'maxReplicas: 5' | spec kubectl create -f -
hpa plain web 'maxReplicas: 5' | spec kubectl create -f -
hpa plain web 'maxReplicas: 5, behavior: {}' | spec kubectl create -f -
hpa plain web 'maxReplicas: 5, behavior: {scaleDown: {stabilizationWindowSeconds: 60}}' | spec kubectl create -f -
hpa plain web 'maxReplicas: 5, behavior: {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}' | spec kubectl create -f -
spec kubectl autoscale deployment web --max=5
spec kubectl autoscale deployment web --max=5 --cpu-percent=50
spec kubectl autoscale deployment/web --max=5 --cpu=500m --name=other
spec kubectl autoscale deployment web --max=5 --cpu=70% --memory=200Mi
spec kubectl autoscale statefulset db --min=2 --max=5 --memory=60%
spec kubectl autoscale deployment web --max=5 --cpu=50 --memory=50
show kubectl autoscale deployment web --max=5 --cpu=50% --dry-run=client -o yaml
show kubectl autoscale deployment web --max=5 --dry-run=client -o yaml
show kubectl autoscale deployment web --max=5 --dry-run=client
show kubectl autoscale deployment web --max=5 --cpu=50% --cpu-percent=50
show kubectl autoscale deployment web --max=5 --cpu=lots
show kubectl autoscale deployment web --max=5 --cpu=0%
show kubectl autoscale deployment web --max=0
show kubectl autoscale deployment nope --max=5
show kubectl autoscale daemonset agent --max=5
show kubectl autoscale --max=5
show kubectl autoscale deployment web --max=5 --name=classic --cpu=50%
show kubectl autoscale statefulset db --max=5 --memory=200Mi
show kubectl get horizontalpodautoscalers.v1.autoscaling db -o 'jsonpath={.spec} {.metadata.annotations.autoscaling\.alpha\.kubernetes\.io/metrics}'
show kubectl get hpa

# Autoscaler manifests from old courses name versions that are gone or mix the fields of two. One
# object can be applied as v1 and then as v2, and describe lays out every kind of metric and behavior.
hpa() { printf 'apiVersion: autoscaling/%s\nkind: HorizontalPodAutoscaler\nmetadata: {name: web}\nspec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 10, %s}\n' "$@" >hpa.yaml; }
described() { kubectl describe "$@" | sed '/^CreationTimestamp:/d; /^Conditions:/,$d; /^Events:/,$d'; }
cpu='{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}'
deployment web 0 | kubectl create -f -
hpa v2beta2 "metrics: [$cpu]"; show kubectl apply -f - <hpa.yaml
hpa v2 'targetCPUUtilizationPercentage: 50'; show kubectl apply -f - <hpa.yaml
hpa v1 "metrics: [$cpu]"; show kubectl apply -f - <hpa.yaml
hpa v2 'metrics: [{type: Resource, resource: {name: cpu, targetAverageUtilization: 50}}]'; show kubectl apply -f - <hpa.yaml
hpa v1 'targetCPUUtilizationPercentage: 50%'; show kubectl apply -f - <hpa.yaml
hpa v1 'targetCPUUtilizationPercentage: 50'; show kubectl apply -f - <hpa.yaml
sim run 20s
show kubectl get -f hpa.yaml
show described hpa.v1.autoscaling web
hpa v2 "metrics: [$cpu,
  {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 500Mi}}},
  {type: Pods, pods: {metric: {name: packets-per-second}, target: {type: AverageValue, averageValue: 1k}}},
  {type: Object, object: {metric: {name: requests-per-second}, describedObject: {apiVersion: networking.k8s.io/v1, kind: Ingress, name: main-route}, target: {type: Value, value: 10k}}},
  {type: External, external: {metric: {name: queue_messages_ready, selector: {matchLabels: {queue: tasks}}}, target: {type: AverageValue, averageValue: 30}}}]"
show kubectl apply -f - <hpa.yaml
show kubectl get hpa
show kubectl patch hpa web --type=merge -p '{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":30,"selectPolicy":"Min","policies":[{"type":"Percent","value":10,"periodSeconds":60},{"type":"Pods","value":5,"periodSeconds":60}]}}}}'
show described hpa web
show kubectl patch hpa web -p '{"spec":{"metrics":[{"type":"Resource","resource":{"name":"memory","target":{"type":"Utilization","averageUtilization":75}}}]}}'
show kubectl get hpa
show kubectl patch hpa web -p '{"spec":{"minReplicas":0}}'
show kubectl label hpa web team=shop
show kubectl get hpa -A -L team
show kubectl autoscale deployment web --min=5 --max=2
show kubectl autoscale deployment web --min=2
show kubectl autoscale deploy web --min=2 --max=4 --cpu-percent=80 --dry-run=client -o yaml
show kubectl api-resources --api-group=autoscaling
show kubectl explain hpa.spec.minReplicas
show kubectl delete hpa --all

# An autoscaler overrules a manual scale and a reapplied manifest. A patch to its bounds
# takes effect at the next look, and it recovers once set resources supplies a missing request.
reaches() { kubectl wait "$1" "--for=jsonpath={$2}=$3" --timeout=120s; }
described() { kubectl describe hpa "$@" | sed '/^CreationTimestamp:/d; /^Events:/,$d'; }
deployment shop 1 web:v1 >shop.yaml
kubectl apply -f shop.yaml
kubectl expose deployment shop --port=80
sim load shop 0
sim run 20s
show kubectl autoscale -f shop.yaml --cpu-percent=50 --min=2 --max=4
show reaches hpa/shop .status.currentReplicas 2
sim run 20s
show kubectl get hpa shop
show kubectl get all -o name
show kubectl set resources deployment shop -c main --requests=cpu=200m --limits=cpu=500m
kubectl rollout status deployment/shop >/dev/null
show reaches hpa/shop '.status.currentMetrics[0].resource.current.averageUtilization' 0
show kubectl get hpa shop --show-labels
show kubectl scale deployment shop --replicas=6
show reaches deployment/shop .spec.replicas 4
show kubectl patch hpa shop -p '{"spec":{"targetCPUUtilizationPercentage":70}}'
show kubectl patch hpa.v1.autoscaling shop -p '{"spec":{"targetCPUUtilizationPercentage":70}}'
show kubectl patch hpa shop -p '{"spec":{"minReplicas":5}}'
show kubectl patch hpa shop --type=json -p '[{"op":"replace","path":"/spec/maxReplicas","value":3},{"op":"replace","path":"/spec/minReplicas","value":3}]'
show reaches hpa/shop .status.currentReplicas 3
show kubectl apply -f shop.yaml
show reaches deployment/shop .spec.replicas 3
sim run 50s
show kubectl get hpa shop
show described shop
show kubectl get events --field-selector reason=SuccessfulRescale -o custom-columns=KIND:.involvedObject.kind,FROM:.source.component,MESSAGE:.message
show kubectl scale hpa shop --replicas=2
show kubectl delete -f shop.yaml
sim run 20s
show kubectl get hpa
show described shop

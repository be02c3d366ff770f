# An autoscaler asks for replicas x usage / target, rounded up, unless usage is within 10% of the
# target. Without a behavior, one step at most doubles the count or reaches 4. It stops at max, and
# after the load ends it keeps its highest recommendation of the last 5 minutes.
reaches() { kubectl wait "hpa/$1" "--for=jsonpath={.status.$2}=$3" --timeout=120s; }
described() { kubectl describe hpa "$1" | sed '/^CreationTimestamp:/d; /^Events:/,$d'; }
rescales() { kubectl get events --field-selector "reason=SuccessfulRescale,involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.message}{"\n"}{end}'; }
cpu='currentMetrics[0].resource.current.averageUtilization'
deployment web 1 web:v1 '' 'resources: {requests: {cpu: 100m}}' | kubectl create -f -
kubectl expose deployment web --port=80
sim load web 5
sim run 20s
show kubectl autoscale deployment web --max=10 --cpu=50%
show reaches web "$cpu" 51
show kubectl get hpa
show described web
sim load web 14
show reaches web "$cpu" 48
sim run 20s
show kubectl get hpa -o wide
show kubectl get hpa web -o 'jsonpath={.metadata.generation}{"\n"}{.status}'
show kubectl top pods
sim load web 100
show reaches web "$cpu" 101
sim run 20s
show kubectl get hpa
show described web
show rescales web
sim load web 0
show reaches web "$cpu" 1
show kubectl get hpa
show described web
show kubectl delete hpa web
sim settle
show kubectl get deployment web

# A Deployment that names a missing class makes no pods. Patched to a higher class, it preempts
# the pods of another, and a pod may be preempted for a host port. Pods outlive their class.
only='nodeSelector: {kubernetes.io/hostname: node-1}'
columns='custom-columns=NAME:.metadata.name,CLASS:.spec.priorityClassName,PRIORITY:.spec.priority,PHASE:.status.phase'
show kubectl create priorityclass high-priority --value=100000 --description='For the shop only' --dry-run=client -o yaml
printf 'apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: high}\nspec: {value: 1000}\n' | show kubectl apply -f -
printf 'apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: high}\nvalue: 1000000\nglobalDefault: false\ndescription: For the shop only\n' >high.yaml
show kubectl apply -f high.yaml
show kubectl describe pc high
show kubectl get pc --sort-by=.value
deployment filler 3 app:v1 "$only" 'resources: {requests: {memory: 2Gi}}' | kubectl apply -f -
sim settle
deployment shop 1 web:v1 "$only" 'resources: {requests: {memory: 3Gi}}' | kubectl apply -f -
deployment typo 1 web:v1 'priorityClassName: hihg' | show kubectl apply -f -
sim settle
show kubectl get deployments
show kubectl get deployment typo -o 'jsonpath={.status.conditions[?(@.type=="ReplicaFailure")].message}'
show kubectl patch deployment shop -p '{"spec":{"template":{"spec":{"priorityClassName":"high"}}}}'
kubectl rollout status deployment/shop --timeout=60s | tail -1
sim run 5s; sim settle
show kubectl get deployments
show kubectl get pods -l app=shop -o "$columns"
show kubectl describe deployment shop | grep Priority
show kubectl describe pod -l app=shop | grep ^Priority
show kubectl get pods -l app=filler --field-selector status.phase=Pending -o 'jsonpath={.items[*].status.conditions[0].message}'
kubectl delete deployment filler typo
sim settle
pod holder app:v1 '' "$only" 'ports: [{containerPort: 80, hostPort: 8080}]' | kubectl create -f -
sim settle
pod taker app:v1 '' "$only
  priorityClassName: high" 'ports: [{containerPort: 80, hostPort: 8080}]' | kubectl create -f -
show kubectl wait pod/taker --for=condition=Ready --timeout=60s
show kubectl get pod holder
sed -i s/1000000/5/ high.yaml
show kubectl apply -f high.yaml
show kubectl replace --force -f high.yaml
show kubectl delete pc high
show kubectl get pods -o "$columns"
show kubectl label pod taker tier=front
show kubectl run late --image=app:v1 '--overrides={"spec":{"priorityClassName":"high"}}'

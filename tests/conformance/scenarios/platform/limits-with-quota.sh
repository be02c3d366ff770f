# A compute quota refuses pods without requests until a LimitRange supplies them. The defaults then
# count against the quota, so a Deployment stops short, and set resources decides what else fits.
failure() { show kubectl get deployment web -o 'jsonpath={.status.conditions[?(@.type=="ReplicaFailure")].message}'; }
kubectl create namespace team
kubectl config set-context --current --namespace=team >/dev/null
show kubectl create quota compute --hard=requests.cpu=1,requests.memory=1Gi,limits.cpu=2,limits.memory=2Gi,pods=5
sim settle
show kubectl run bare --image=app:v1
printf 'apiVersion: v1\nkind: LimitRange\nmetadata: {name: defaults}\nspec: {limits: [{type: Container, default: {cpu: 0.5, memory: 512Mi}, defaultRequest: {cpu: 0.3, memory: 256Mi}}]}\n' >range.yaml
show kubectl apply -f range.yaml
show kubectl apply -f range.yaml
show kubectl get limitrange defaults -o yaml
sim settle
show kubectl run bare --image=app:v1
sim settle
show kubectl describe pod bare | grep -E -A2 '^Annotations|Limits:|Requests:'
show kubectl create deployment web --image=web:v1 --replicas=4
sim settle
show kubectl get deployment web
failure
show kubectl get quota
show kubectl describe namespace team | sed -n '/^Resource Quotas/,$p' | sort
pod greedy app:v1 '' '' 'resources: {requests: {cpu: 700m}}' | show kubectl apply -f -
pod huge app:v1 '' '' 'resources: {limits: {memory: 3Gi}}' | show kubectl apply -f -
show kubectl scale deployment web --replicas=0
sim settle
show kubectl set resources deployment web --requests=cpu=100m,memory=64Mi --limits=cpu=200m
sim settle
show kubectl scale deployment web --replicas=4
sim settle
show kubectl get deployment web
failure
show kubectl describe quota compute
show kubectl patch limitrange defaults --type=json -p '[{"op":"add","path":"/spec/limits/0/max","value":{"memory":"256Mi"}}]'
show kubectl patch limitrange defaults --type=json -p '[{"op":"add","path":"/spec/limits/0/min","value":{"cpu":"200m"}}]'
sim settle
pod tiny app:v1 '' '' 'resources: {requests: {cpu: 50m}, limits: {memory: 64Mi}}' | show kubectl apply -f -
show kubectl get limits,quota -o name
show kubectl delete -f range.yaml
show kubectl get limits

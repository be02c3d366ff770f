# Preemption prefers victims that no budget protects, even more important ones, but breaks a budget
# if it must. The victim gets a DisruptionTarget condition, and the preemptor is nominated to the
# node until the victim is gone. Nobody is evicted if evicting all lower pods would not be enough.
# start NAME CLASS CPU
start() { pod "$1" app:v1 '' "priorityClassName: $2" "resources: {requests: {cpu: $3}}" | kubectl create -f -; sim settle; }
columns='custom-columns=NAME:.metadata.name,PRIORITY:.spec.priority,NODE:.spec.nodeName,NOMINATED:.status.nominatedNodeName'
kubectl cordon node-2 node-3
kubectl create priorityclass low --value=10
kubectl create priorityclass medium --value=100
kubectl create priorityclass high --value=1000
start guarded low 2
start exposed medium 2
kubectl create pdb guarded --selector=app=guarded --min-available=1
note "an equal priority has no victims, and 3 cpus need more than the one lower pod frees"
start equal low 2
conditions equal
start greedy medium 3
conditions greedy
note "more than the node has"
start giant high 5
conditions giant
kubectl delete pod equal greedy giant
note "with its kubelet away, the victim stays Terminating"
sim node kill node-1
start urgent high 2
show kubectl get pods -o "$columns"
show kubectl get pod urgent -o wide
fields urgent .status.conditions[0].reason .status.nominatedNodeName
show kubectl get pod exposed -o 'jsonpath={range .status.conditions[?(@.type=="DisruptionTarget")]}{.status} {.reason} {.message}{end}'
show kubectl get events --field-selector reason=Preempted -o 'custom-columns=POD:.involvedObject.name,MESSAGE:.message'
sim node revive node-1
ready urgent
sim settle
show kubectl get pods -o "$columns"
note "only the guarded pod is left to evict"
start pressing high 2
ready pressing
show kubectl get pods -o "$columns"

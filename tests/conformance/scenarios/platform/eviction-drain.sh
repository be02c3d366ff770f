# An evicted pod gets a DisruptionTarget condition, and a deleted one does not. A drain retries a
# refused eviction until its timeout, and fails at once for a pod under two budgets.
# drain --disable-eviction deletes pods, so no budget stops it.
target() { kubectl get pod "$1" -o 'jsonpath={range .status.conditions[?(@.type=="DisruptionTarget")]}{.status} {.reason} {.message}{end}'; }
kubectl cordon node-2 node-3
for name in held plain stuck twice; do kubectl run "$name" --image=app:v1 "--labels=app=$name"; done
sim settle
kubectl patch pod held plain -p '{"metadata":{"finalizers":["example.com/hold"]}}'
kubectl create pdb stuck --selector=app=stuck --min-available=1
kubectl create pdb first --selector=app=twice --min-available=0
kubectl create pdb second --selector=app=twice --min-available=0
sim settle
note "the finalizer keeps the evicted pod, so the drain times out waiting for it"
show kubectl drain node-1 --force --pod-selector=app=held --timeout=2500ms
show target held
show kubectl delete pod plain --wait=false
sim settle
show target plain
show names pods
kubectl patch pod held plain -p '{"metadata":{"finalizers":null}}'
sim settle
note "one refusal, and the timeout passes before the retry"
show kubectl drain node-1 --force --pod-selector=app=stuck --timeout=3s
show target stuck
note "two budgets, each of which would allow it"
show kubectl get pdb
show kubectl drain node-1 --force --pod-selector=app=twice --timeout=20s
show kubectl drain node-1 --force --pod-selector=app=twice --disable-eviction
show kubectl drain node-1 --force --disable-eviction
sim settle
show kubectl get pods
# When a pod of two budgets goes, the controller updates one of them at random, so those two are not shown.
show kubectl get pdb stuck

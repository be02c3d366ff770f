# A pod that runs but is not Ready may be evicted while its budget is met, or at any time under
# AlwaysAllow. A Pending pod may always be evicted. AlwaysAllow does nothing for a Ready pod.
start() { kubectl run "$1" "--image=app:$2" "--labels=app=$3,name=$1"; }
# evict POD: drain that pod alone, and print the distinct lines that are not about the timeout.
evict() {
  kubectl drain node-1 --force "--pod-selector=name=$1" --timeout=4s 2>&1 | grep -E '^(pod/.* evicted|error when evicting pods/.*will retry)' | sort -u
  return "${PIPESTATUS[0]}"
}
budget() { kubectl get pdb web -o 'jsonpath={.status.expectedPods} expected, {.status.currentHealthy} healthy, {.status.desiredHealthy} desired, {.status.disruptionsAllowed} allowed'; }
kubectl cordon node-2 node-3
start well v1 web
start sick-1 unready web
start sick-2 unready web
start stuck missing web
kubectl create pdb web --selector=app=web --min-available=2
sim settle
show budget
show evict sick-1
show evict stuck
note "the budget is met, with nothing to spare"
show kubectl patch pdb web -p '{"spec":{"minAvailable":1,"unhealthyPodEvictionPolicy":"IfHealthyBudget"}}'
sim settle
show budget
show evict sick-1
note "the budget is not met"
show kubectl patch pdb web -p '{"spec":{"minAvailable":2,"unhealthyPodEvictionPolicy":"AlwaysAllow"}}'
sim settle
show budget
show kubectl describe pdb web --show-events=false
show evict sick-2
show evict well
show kubectl get pods

# When every node is silent the fault is probably the network's, so nothing is evicted.
# Eviction resumes as soon as one node is back.
taints() { kubectl get nodes -o 'jsonpath={range .items[*]}{.metadata.name}: {.spec.taints[*].effect}{"\n"}{end}'; }
show kubectl cordon node-2 node-3
rc web 2 web:v1 "$(evict_after 30)" | show kubectl create -f -
sim settle
show kubectl uncordon node-2 node-3
before=$(names pods)
for node in node-1 node-2 node-3; do show sim node kill $node; done
show sim run 120s
show kubectl get nodes
show taints
show kubectl get pods
ask "same pods?" same "$before" "$(names pods)"
show sim node revive node-3
show sim run 120s
show kubectl get nodes
show kubectl get pods -o wide

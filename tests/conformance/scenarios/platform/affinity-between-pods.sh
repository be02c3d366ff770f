# Preferred pod affinity and anti-affinity choose among the nodes that fit, by weight, and never
# leave a pod Pending. A running pod's required anti-affinity repels newcomers too. The first pod of
# a group that requires its own company may go anywhere. A host port fits once per node and protocol.
why() { kubectl get pod "$1" -o 'jsonpath={.status.conditions[0].reason}: {.status.conditions[0].message}'; }
start() { pod "$1" app:v1 '' "${@:2}" | kubectl create -f -; sim settle; }
on() { echo "nodeSelector: {kubernetes.io/hostname: $1}"; }
term() { echo "{labelSelector: {matchLabels: {app: $1}}, topologyKey: ${2:-kubernetes.io/hostname}}"; }
weight() { echo "{weight: $1, podAffinityTerm: $(term "$2")}"; }
prefer() { echo "affinity: {$1: {preferredDuringSchedulingIgnoredDuringExecution: [$2]}}"; }
require() { echo "affinity: {$1: {requiredDuringSchedulingIgnoredDuringExecution: [$2]}}"; }
start db "$(on node-1)"
start cache "$(on node-2)"
start avoids-both "$(prefer podAntiAffinity "$(weight 100 db), $(weight 100 cache)")"
start likes-db "$(prefer podAffinity "$(weight 100 db)")"
start likes-cache-more "$(prefer podAffinity "$(weight 10 db), $(weight 90 cache)")"
start least-bad "$(prefer podAntiAffinity "$(weight 100 db), $(weight 10 cache), $(weight 100 avoids-both)")"
show kubectl get pods -o "$NODES"
note "loner refuses guest, which has no rule of its own"
start loner "$(on node-3)"$'\n  '"$(require podAntiAffinity "$(term guest)")"
start guest "$(on node-3)"
show why guest
kubectl delete pod guest loner
note "a group that requires its own company, by node and by a label that no node has"
rs flock 3 app:v1 "$(require podAffinity "$(term flock)")" | kubectl create -f -
show kubectl wait rs/flock '--for=jsonpath={.status.readyReplicas}=3' --timeout=60s
echo "nodes used: $(kubectl get pods -l app=flock -o custom-columns=NODE:.spec.nodeName --no-headers | sort -u | wc -l)"
start zoned "$(require podAffinity "$(term zoned zone)")"
show why zoned
note "host ports"
rs edge 4 app:v1 '' 'ports: [{containerPort: 80, hostPort: 8080}]' | kubectl create -f -
sim settle
kubectl get pods -l app=edge -o custom-columns=NODE:.spec.nodeName --no-headers | sort
show why "$(first pods --field-selector status.phase=Pending -l app=edge)"
start udp "$(on node-1)" 'ports: [{containerPort: 80, hostPort: 8080, protocol: UDP}]'
start tcp "$(on node-1)" 'ports: [{containerPort: 81, hostPort: 8080}]'
start host 'hostNetwork: true' 'ports: [{containerPort: 8080}]'
show kubectl get pods udp tcp host -o "$NODES"
show why tcp
show kubectl get pod host -o 'jsonpath={.spec.containers[0].ports}'

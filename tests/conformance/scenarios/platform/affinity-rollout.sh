# Web pods wait for a cache pod to sit beside. With one replica on every node, required anti-affinity
# or a host port leaves no room for a surge pod, so a rollout is stuck until maxUnavailable allows one.
why() { kubectl get pods "${@:2}" -l "app=$1" --field-selector status.phase=Pending -o 'jsonpath={range .items[*]}{.status.conditions[0].message}{"\n"}{end}' | sort -u; }
placed() { kubectl get pods -l "app=$1" -o custom-columns=NODE:.spec.nodeName,IMAGE:.spec.containers[0].image --no-headers | sort; }
term() { echo "{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: ${2:-kubernetes.io/hostname}, labelSelector: {matchLabels: {app: $1}}}]}"; }
deployment web 3 web:v1 "affinity: {podAffinity: $(term cache), podAntiAffinity: $(term web)}" | show kubectl apply -f -
sim settle
show why web
deployment cache 3 cache:v1 "affinity: {podAntiAffinity: $(term cache)}" | show kubectl apply -f -
show kubectl wait deployment/web --for=condition=Available --timeout=60s
sim settle
show placed web
show kubectl set image deployment/web main=web:v2
sim settle
show why web
show kubectl rollout status deployment/web --timeout=3s
show kubectl get deployments
show kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'
kubectl rollout status deployment/web --timeout=90s | tail -1
sim settle
show placed web
note 'a term sees only its own namespace, and needs nodes that have its key'
kubectl create namespace other
sim settle
pod far app:v1 '' "affinity: {podAffinity: $(term cache)}" | kubectl create -n other -f -
pod zoned app:v1 '' "affinity: {podAffinity: $(term cache topology.kubernetes.io/zone)}" | kubectl create -f -
pod loose app:v1 '' "affinity: {podAntiAffinity: $(term cache topology.kubernetes.io/zone)}" | kubectl create -f -
sim settle
show why far -n other
show why zoned
show kubectl get pod loose
pod bad app:v1 '' 'affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {topologyKey: zone}}}' | show kubectl create -f -
pod bad app:v1 '' 'affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, topologyKey: zone, labelSelector: {matchLabels: {app: web}}}]}}' | show kubectl create -f -
note 'host ports'
deployment edge 4 edge:v1 '' 'ports: [{containerPort: 8080, hostPort: 9000}]' | kubectl create -f -
sim settle
show placed edge
show why edge
show kubectl describe deployment edge | grep -E '^\$|Port'
pod pinned app:v1 '' 'nodeName: node-1' 'ports: [{containerPort: 80, hostPort: 9001}]' | kubectl create -f -
daemonset proxy proxy:v1 '' 'ports: [{containerPort: 80, hostPort: 9001}]' | kubectl create -f -
sim settle
show kubectl get daemonset proxy
show why proxy

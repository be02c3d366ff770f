# A pod must meet all of its spread constraints, and stays Pending if they conflict. Node affinity
# takes zones out of the count, and a pod that its own selector misses does not add to the skew.
put() { pod "$1" app:v1 '' "$2" | sed 's/labels: {app: [^}]*}/labels: {foo: bar}/' | kubectl create -f -; sim settle; }
rule() { echo "{maxSkew: 1, topologyKey: $1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {foo: bar}}${2:-}}"; }
where() { show kubectl get pod "$1" -o 'jsonpath={.spec.nodeName} {.status.conditions[?(@.type=="PodScheduled")].message}'; }
zone=topology.kubernetes.io/zone
kubectl label node node-1 node-2 $zone=a
kubectl label node node-3 $zone=b
show kubectl get nodes -l $zone=a -o name
put a1 'nodeName: node-1'; put a2 'nodeName: node-1'; put b1 'nodeName: node-2'; put c1 'nodeName: node-3'; put c2 'nodeName: node-3'
put both "topologySpreadConstraints: [$(rule $zone), $(rule kubernetes.io/hostname)]"
where both
show kubectl describe pod both --show-events=false | sed -n '/^Topology Spread/,$p'
show kubectl delete pod c2
show kubectl wait pod/both --for=condition=Ready --timeout=60s
where both
put zonal "topologySpreadConstraints: [$(rule $zone)]"
where zonal
put narrow "topologySpreadConstraints: [$(rule kubernetes.io/hostname)]
  affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: $zone, operator: NotIn, values: [a]}]}]}}}"
where narrow
put ignoring "topologySpreadConstraints: [$(rule kubernetes.io/hostname ', nodeAffinityPolicy: Ignore')]
  nodeSelector: {$zone: b}"
where ignoring
kubectl taint node node-3 node-role.kubernetes.io/control-plane:NoSchedule
deployment web 4 web:v1 'topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [pod-template-hash]}]' | show kubectl apply -f -
sim settle
show kubectl get deployment web
show kubectl get pods -l app=web --field-selector status.phase=Pending -o 'jsonpath={.items[0].status.conditions[0].message}{"\n"}{.items[0].spec.topologySpreadConstraints[0].labelSelector.matchExpressions[*].key}'
show kubectl describe deployment web | sed -n '/^Pod Template/,/^Conditions/p'
show kubectl taint node node-3 node-role.kubernetes.io/control-plane-
show kubectl wait deployment/web '--for=jsonpath={.status.readyReplicas}=4' --timeout=60s
deployment bad 1 web:v1 'topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, labelSelector: {matchLabels: {app: bad}}}]' | show kubectl apply -f -
deployment bad 1 web:v1 '' 'topologySpreadConstraints: []' | show kubectl apply -f -

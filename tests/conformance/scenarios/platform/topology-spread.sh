# A DoNotSchedule constraint keeps the zones within maxSkew pods of each other, and rules out nodes
# without the topology key. A cordoned zone still counts, unless the constraint honours taints. With
# fewer zones than minDomains, the emptiest counts as zero. ScheduleAnyway only prefers.
why() { kubectl get pods -l "app=$1" --field-selector status.phase=Pending -o 'jsonpath={range .items[*]}{.status.conditions[0].reason}: {.status.conditions[0].message}{"\n"}{end}' | sort -u; }
placed() { kubectl get pods -l "app=$1" -o custom-columns=NODE:.spec.nodeName --no-headers | sort | uniq -c | awk '{ print $2, $1 }'; }
# spread NAME REPLICAS FIELDS
spread() { note "$3"; rs "$1" "$2" app:v1 "topologySpreadConstraints: [{topologyKey: zone, labelSelector: {matchLabels: {app: $1}}, $3}]" | kubectl create -f -; sim settle; show placed "$1"; }
spread web 4 'maxSkew: 1, whenUnsatisfiable: DoNotSchedule'
show why web
show kubectl get rs web -o 'jsonpath={.spec.template.spec.topologySpreadConstraints}'
show kubectl describe pod "$(first pods -l app=web)" --show-events=false | grep 'Topology Spread'
kubectl scale rs web --replicas=0
sim settle
show kubectl label node node-1 zone=a
show kubectl label node node-2 zone=b
sim settle
kubectl scale rs web --replicas=4
sim settle
show placed web
spread wide 3 'maxSkew: 1, whenUnsatisfiable: DoNotSchedule, minDomains: 3'
show why wide
show kubectl label node node-3 zone=c
show kubectl wait rs/wide '--for=jsonpath={.status.readyReplicas}=3' --timeout=60s
show placed wide
note "running pods are not moved, but new ones fill the empty zone"
show placed web
kubectl scale rs web --replicas=6
sim settle
show placed web
show kubectl cordon node-2 node-3
spread strict 3 'maxSkew: 2, whenUnsatisfiable: DoNotSchedule'
show why strict
spread honour 3 'maxSkew: 1, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor'
spread soft 3 'maxSkew: 1, whenUnsatisfiable: ScheduleAnyway'
show kubectl uncordon node-2
sim settle
show placed strict
kubectl scale rs soft --replicas=5
sim settle
show placed soft

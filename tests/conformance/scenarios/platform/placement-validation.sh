# The server refuses malformed spread constraints, affinity terms and host ports, and warns of a
# missing label selector. A pod's placement rules cannot change once it exists.
try() { note "$*"; pod bad app:v1 '' "$@" | show kubectl create --dry-run=server -f -; }
mine='labelSelector: {matchLabels: {app: bad}}'
spread() { try "topologySpreadConstraints: [{$1}]"; }
required() { try "affinity: {$1: {requiredDuringSchedulingIgnoredDuringExecution: $2}}"; }
preferred() { try "affinity: {$1: {preferredDuringSchedulingIgnoredDuringExecution: [{$2}]}}"; }
spread "$mine"
spread "maxSkew: 1, topologyKey: zone, whenUnsatisfiable: Never, $mine"
spread "maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule"
spread "maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, minDomains: 0, $mine"
spread "maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, minDomains: 2, $mine"
spread "maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Maybe, $mine"
spread "maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, $mine}, {maxSkew: 2, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, $mine"
required podAntiAffinity "[{$mine}]"
required podAffinity '[{topologyKey: zone}]'
required podAffinity '[{topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: Equals, values: [db]}]}}]'
preferred podAntiAffinity "weight: 101, podAffinityTerm: {topologyKey: zone, $mine}"
preferred podAffinity "podAffinityTerm: {topologyKey: zone, $mine}"
preferred podAffinity "weight: 1, topologyKey: zone, $mine"
preferred nodeAffinity 'weight: 0, preference: {matchExpressions: [{key: disk, operator: Exists}]}'
required nodeAffinity '{nodeSelectorTerms: []}'
required nodeAffinity '{nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In}]}]}'
required nodeAffinity '{nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists, values: [ssd]}]}]}'
required nodeAffinity '{nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Equals, values: [ssd]}]}]}'
try '' 'ports: [{containerPort: 80, hostPort: 70000}]'
try '' 'ports: [{containerPort: 80, hostPort: 8080}, {containerPort: 81, hostPort: 8080}]'
try 'hostNetwork: true' 'ports: [{containerPort: 80, hostPort: 8080}]'
note "an update, without the diff that follows the refusal"
kubectl run web --image=app:v1
sim settle
show kubectl patch pod web -p '{"spec":{"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule","labelSelector":{}}]}}' | grep -E '^(\$|! The|\[exit)'

# An autoscaler needs a target and 1 <= min <= max. Each metric fills in the field that its type
# names, with one kind of target. Windows and periods have bounds.
# hpa NAME TARGET SPEC_FIELDS
hpa() { printf 'apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: %s}\nspec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}, %s}\n' "$@"; }
refused() { note "$1" && hpa bad web "$1" | show kubectl create -f - --dry-run=server; }
cpu() { refused "maxReplicas: 5, metrics: [{type: Resource, resource: {name: cpu, target: {$1}}}]"; }
refused 'minReplicas: 1'
refused 'minReplicas: 0, maxReplicas: 5'
refused 'minReplicas: 6, maxReplicas: 5'
refused 'maxReplicas: 5, targetCPUUtilizationPercentage: 50'
refused 'maxReplicas: 5, metrics: [{type: Resource}]'
refused 'maxReplicas: 5, metrics: [{type: cpu}]'
refused 'maxReplicas: 5, metrics: [{resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]'
refused 'maxReplicas: 5, metrics: [{type: Resource, resource: {target: {type: Utilization, averageUtilization: 50}}}]'
cpu 'type: Utilization'
cpu 'averageUtilization: 50'
cpu 'type: Percent, averageUtilization: 50'
cpu 'type: Utilization, averageUtilization: 0'
cpu 'type: AverageValue, averageValue: 0'
cpu 'type: Utilization, averageUtilization: 50, averageValue: 100m'
refused 'maxReplicas: 5, behavior: {scaleDown: {stabilizationWindowSeconds: 4000}, scaleUp: {stabilizationWindowSeconds: -1}}'
refused 'maxReplicas: 5, behavior: {scaleDown: {selectPolicy: Never}}'
refused 'maxReplicas: 5, behavior: {scaleDown: {policies: []}}'
refused 'maxReplicas: 5, behavior: {scaleUp: {policies: [{type: Replicas, value: 0}]}}'
refused 'maxReplicas: 5, behavior: {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 2000}]}}'
note "no scaleTargetRef, one without apiVersion, and a version that is no longer served"
hpa bad web 'maxReplicas: 5' | sed 's/scaleTargetRef: {[^}]*}, //' | show kubectl create -f - --dry-run=server
hpa bad web 'maxReplicas: 5' | sed 's|apiVersion: apps/v1, ||' | show kubectl create -f - --dry-run=server
hpa bad web 'maxReplicas: 5' | sed 's|autoscaling/v2|&beta2|' | show kubectl create -f -

# An Indexed Job runs one pod for each index from 0 to completions - 1, lowest first. The index is in
# the pod's name, hostname, label, annotation and environment. A failed index is tried again, and
# the status lists the completed indexes as ranges.
# job NAME IMAGE SECONDS SPEC_FIELDS [RESTART_POLICY]
job() {
  echo "{apiVersion: batch/v1, kind: Job, metadata: {name: $1}, spec: {$4, template: {spec: {restartPolicy: ${5:-Never},
    containers: [{name: main, image: '$2', command: [sleep, '$3']}]}}}}" | sed '1i---'
}
outcome() { kubectl get job "$1" -o 'jsonpath=succeeded={.status.succeeded} failed={.status.failed} completedIndexes={.status.completedIndexes} failedIndexes={.status.failedIndexes}{"\n"}{range .status.conditions[*]}{.type} {.status} {.reason}: {.message}{"\n"}{end}'; }
happened() { kubectl get events --field-selector "involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
at() { first pods -l "batch.kubernetes.io/job-completion-index=$1"; }
job shards work:v1 12 'completionMode: Indexed, completions: 4, parallelism: 4' | show kubectl create -f -
sim settle
sim crash "$(at 2)"
show kubectl get pods -o 'custom-columns=NAME:.metadata.name,PREFIX:.metadata.generateName,HOSTNAME:.spec.hostname'
show kubectl get pods -l batch.kubernetes.io/job-completion-index=1 -o 'jsonpath={.items[0].metadata.labels}{"\n"}{.items[0].metadata.annotations}{"\n"}{.items[0].spec.containers[0].env}'
show kubectl wait job/shards '--for=jsonpath={.status.succeeded}=3' --timeout=60s
show outcome shards
show kubectl wait job/shards --for=condition=Complete --timeout=90s
sim settle
show outcome shards
show kubectl get jobs -o wide
kubectl get pods --no-headers -L batch.kubernetes.io/job-completion-index | awk '{ print $NF, $3, $1 }' | sort
show kubectl describe job shards | sed -E '/^(Start Time|Completed At):/d; /^Events:/,$d'
show happened shards
note "lowest indexes first; completions may change only together with parallelism"
job slow work:v1 900 'completionMode: Indexed, completions: 5, parallelism: 2' | kubectl create -f -
sim settle
show kubectl get pods -l job-name=slow
show kubectl describe job slow | grep -E '^(\$|Complet|Pods)'
show kubectl patch job slow -p '{"spec":{"completions":3}}'
show kubectl patch job slow -p '{"spec":{"completionMode":"NonIndexed"}}'
show kubectl patch job slow -p '{"spec":{"completions":1,"parallelism":1}}'
sim settle
show kubectl get pods -l job-name=slow
note "no completions, neither completions nor parallelism, a misspelt mode, too many pods, a dot in the name"
job bad work:v1 5 'completionMode: Indexed, parallelism: 2' | show kubectl create -f -
job one work:v1 5 'completionMode: Indexed' | show kubectl create -f - --dry-run=server -o 'jsonpath={.spec.completions} {.spec.parallelism}'
job bad work:v1 5 'completionMode: indexed, completions: 2' | show kubectl create -f -
job bad work:v1 5 'completionMode: Indexed, completions: 2, parallelism: 100001' | show kubectl create -f - --dry-run=server
job a.b work:v1 5 'completionMode: Indexed, completions: 2' | show kubectl create -f -

# With backoffLimitPerIndex each index has its own retries, and one that uses them up is listed in
# failedIndexes while the others go on. The Job fails when all have ended, or as soon as more than
# maxFailedIndexes have failed.
# job NAME IMAGE SECONDS SPEC_FIELDS [RESTART_POLICY]
job() {
  echo "{apiVersion: batch/v1, kind: Job, metadata: {name: $1}, spec: {$4, template: {spec: {restartPolicy: ${5:-Never},
    containers: [{name: main, image: '$2', command: [sleep, '$3']}]}}}}" | sed '1i---'
}
outcome() { kubectl get job "$1" -o 'jsonpath=succeeded={.status.succeeded} failed={.status.failed} completedIndexes={.status.completedIndexes} failedIndexes={.status.failedIndexes}{"\n"}{range .status.conditions[*]}{.type} {.status} {.reason}: {.message}{"\n"}{end}'; }
happened() { kubectl get events --field-selector "involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
at() { first pods -l "job-name=$1,batch.kubernetes.io/job-completion-index=$2"; }
indexed='completionMode: Indexed, completions: 3, parallelism: 3'
job retried work:crash 2 'completionMode: Indexed, completions: 2, parallelism: 2, backoffLimitPerIndex: 1' | kubectl create -f -
job mixed work:v1 15 "$indexed, backoffLimitPerIndex: 0" | kubectl create -f -
job capped work:v1 900 "$indexed, backoffLimitPerIndex: 0, maxFailedIndexes: 1" | kubectl create -f -
sim settle
sim crash "$(at mixed 1)"
sim crash "$(at capped 0)"
show kubectl wait job/mixed job/retried --for=condition=Failed --timeout=90s
sim settle
show kubectl get job mixed -o 'jsonpath={.spec.backoffLimit} {.spec.podReplacementPolicy}'
show outcome mixed
show happened mixed
show kubectl describe job mixed | grep -E '^(\$|Parallelism|Complet|Backoff|Max|Failed|Pods)'
show outcome retried
kubectl get pods -l job-name=retried -o 'jsonpath={range .items[*]}{.metadata.annotations} {.status.phase}{"\n"}{end}' | sort
show outcome capped
sim crash "$(at capped 2)"
show kubectl wait job/capped --for=condition=Failed --timeout=60s
sim settle
show outcome capped
show happened capped
show kubectl get pods -l job-name=capped
show kubectl get jobs
note "not Indexed, no backoffLimitPerIndex, above completions, negative, OnFailure, changed"
job bad work:v1 5 'backoffLimitPerIndex: 1, maxFailedIndexes: 1' | show kubectl create -f -
job bad work:v1 5 "$indexed, maxFailedIndexes: 1" | show kubectl create -f -
job bad work:v1 5 "$indexed, backoffLimitPerIndex: 1, maxFailedIndexes: 4" | show kubectl create -f -
job bad work:v1 5 "$indexed, backoffLimitPerIndex: -1, maxFailedIndexes: -1" | show kubectl create -f -
job bad work:v1 5 "$indexed, backoffLimitPerIndex: 1" OnFailure | show kubectl create -f - --dry-run=server
show kubectl patch job mixed -p '{"spec":{"backoffLimitPerIndex":2}}'

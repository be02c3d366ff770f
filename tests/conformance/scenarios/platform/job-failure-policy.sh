# The first rule of a podFailurePolicy that matches a failed pod decides: FailJob ends the Job at
# once, FailIndex gives up the index, Count counts towards backoffLimit, and Ignore does not count.
# job NAME IMAGE SECONDS SPEC_FIELDS [RESTART_POLICY]
job() {
  echo "{apiVersion: batch/v1, kind: Job, metadata: {name: $1}, spec: {$4, template: {spec: {restartPolicy: ${5:-Never},
    containers: [{name: main, image: '$2', command: [sleep, '$3']}]}}}}" | sed '1i---'
}
outcome() { kubectl get job "$1" -o 'jsonpath=succeeded={.status.succeeded} failed={.status.failed} completedIndexes={.status.completedIndexes} failedIndexes={.status.failedIndexes}{"\n"}{range .status.conditions[*]}{.type} {.status} {.reason}: {.message}{"\n"}{end}'; }
happened() { kubectl get events --field-selector "involvedObject.name=$1" -o 'jsonpath={range .items[*]}{.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
on() { echo "{action: $1, onExitCodes: {operator: $2, values: [$3]}}"; }
kubectl cordon node-2 node-3
job drained work:v1 900 'backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}' | kubectl create -f -
job doomed work:v1 900 'backoffLimit: 6, podFailurePolicy: {rules: [{action: FailJob, onPodConditions: [{type: DisruptionTarget}]}]}' | kubectl create -f -
sim settle
show kubectl get job drained -o 'jsonpath={.spec.podReplacementPolicy} {.spec.podFailurePolicy}'
kubectl uncordon node-2
kubectl drain node-1 --timeout=60s 2>&1 | sort
job fatal work:crash 2 "podFailurePolicy: {rules: [$(on Ignore In 42), {action: FailJob, onExitCodes: {containerName: main, operator: In, values: [1, 2]}}]}" | kubectl create -f -
job other work:crash 2 "podFailurePolicy: {rules: [$(on FailJob NotIn '40, 41')]}" | kubectl create -f -
job counted work:crash 2 "backoffLimit: 1, podFailurePolicy: {rules: [$(on Count In 1), $(on FailJob NotIn 42)]}" | kubectl create -f -
job index work:crash 2 "completionMode: Indexed, completions: 2, parallelism: 2, backoffLimitPerIndex: 3, podFailurePolicy: {rules: [$(on FailIndex In 1)]}" | kubectl create -f -
show kubectl wait job/doomed job/fatal job/other job/counted job/index --for=condition=Failed --timeout=90s
sim run 10s
sim settle
show kubectl get jobs
show kubectl get pods
show kubectl get pods -l job-name=drained -o "$NODES"
for name in drained doomed fatal other counted index; do
  show outcome $name
  show happened $name
done

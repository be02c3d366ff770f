# An Indexed Job can be suspended and resized, and redoes the index of a deleted pod. A failure
# policy that matches no exit code leaves the Job to its backoffLimit. describe shows both.
job() { printf 'apiVersion: batch/v1\nkind: Job\nmetadata: {name: %s}\nspec: {%s, template: {spec: {restartPolicy: Never, containers: [{name: main, image: "%s", command: [sleep, "%s"]}]}}}\n' "$@"; }
indexes() { kubectl get pods -l "job-name=$1" -o 'jsonpath={range .items[*]}{.metadata.labels.batch\.kubernetes\.io/job-completion-index} {.spec.hostname} {.status.phase}{"\n"}{end}' | sort; }
described() { kubectl describe job "$1" | sed -E '/^(Start Time|Completed At|Events):/d; /^  (Type|----|Normal|Warning) /d'; }
job bad 'completionMode: indexed, completions: 3' work:v1 2 | show kubectl apply -f -
job bad 'completionMode: Indexed, parallelism: 3' work:v1 2 | show kubectl apply -f -
job bad 'completions: 3, backoffLimitPerIndex: 1' work:v1 2 | show kubectl apply -f -
job quick 'completionMode: Indexed, completions: 5, parallelism: 3' work:v1 2 | show kubectl apply -f -
job long 'completionMode: Indexed, completions: 3, parallelism: 3' work:v1 900 | show kubectl apply -f -
job unmatched 'backoffLimit: 0, podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {containerName: main, operator: In, values: [42]}}]}' work:crash 2 | show kubectl apply -f -
job matched 'podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [1]}}]}' work:crash 2 | show kubectl apply -f -
show kubectl wait job/quick --for=condition=complete --timeout=90s
show kubectl wait job/unmatched job/matched --for=condition=failed --timeout=90s
sim settle
show described quick
show described matched
show kubectl get job unmatched -o 'jsonpath={.status.conditions[*].reason}'
show kubectl get job matched -o 'jsonpath={.spec.podFailurePolicy}{"\n"}{.status}'
show kubectl get pods -l job-name=quick -L batch.kubernetes.io/job-completion-index
show kubectl set env pods -l job-name=quick,batch.kubernetes.io/job-completion-index=0 --list
show kubectl scale job long --replicas=5
show kubectl patch job long -p '{"spec":{"completions":5}}'
show kubectl patch job long -p '{"spec":{"completions":2,"parallelism":2}}'
sim run 5s; sim settle
show indexes long
show kubectl delete pod -l job-name=long,batch.kubernetes.io/job-completion-index=1
sim run 25s; sim settle
show indexes long
show kubectl patch job long -p '{"spec":{"suspend":true}}'
sim run 5s; sim settle
show kubectl get jobs
show kubectl patch job long -p '{"spec":{"suspend":false}}'
sim run 5s; sim settle
show indexes long
show kubectl get job long -o 'jsonpath=active={.status.active} failed={.status.failed} {.status.conditions[*].reason}'
show kubectl patch job long -p '{"spec":{"completionMode":"NonIndexed"}}'

# While a Job still runs, Allow starts another, Forbid skips and Replace swaps it. History is trimmed.
cronjob() {
  cat <<EOF
apiVersion: batch/v1
kind: CronJob
metadata: {name: $1}
spec:
  schedule: "* * * * *"
  concurrencyPolicy: $2
  successfulJobsHistoryLimit: 1
  jobTemplate:
    metadata: {labels: {from: $1}}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "task:v1", command: [sleep, "$3"]}]
EOF
}
# Start just after a minute's first run, whatever the time of day.
cronjob clock Allow 1 | kubectl create -f - >/dev/null
kubectl wait cronjob/clock '--for=jsonpath={.status.lastScheduleTime}' --timeout=90s >/dev/null
kubectl delete cronjob clock >/dev/null
cronjob allow Allow 600 | show kubectl create -f -
cronjob forbid Forbid 600 | show kubectl create -f -
cronjob replace Replace 600 | show kubectl create -f -
cronjob brief Allow 2 | show kubectl create -f -
show sim run 80s
replaced=$(names jobs -l from=replace)
show sim run 60s
for name in allow forbid replace brief; do echo "$name: $(count jobs -l from=$name)"; done
ask "replace kept its Job?" same "$replaced" "$(names jobs -l from=replace)"
show kubectl get cronjobs

# Past activeDeadlineSeconds a Job fails and its pods are deleted. A suspended Job runs nothing.
job() {
  cat <<EOF
apiVersion: batch/v1
kind: Job
metadata: {name: $1}
spec:
  $2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "task:v1", command: [sleep, "$3"]}]
EOF
}
conditions='jsonpath={range .status.conditions[*]}{.type}={.status} {.reason}: {.message}{"\n"}{end}'
job slow 'activeDeadlineSeconds: 15' 600 | show kubectl create -f -
job held 'suspend: true' 2 | show kubectl create -f -
show sim run 6s
show kubectl get jobs
show kubectl get job held -o "$conditions"
show kubectl patch job held -p '{"spec":{"suspend":false}}'
show sim run 20s
show kubectl get jobs
show kubectl get pods
show kubectl get job slow -o "$conditions"
show kubectl get job held -o "$conditions"
show kubectl get job slow -o 'jsonpath=failed={.status.failed}'
kubectl describe job held | sed '/^Start Time:/d; /^Completed At:/d'

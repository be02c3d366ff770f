# Past its progress deadline a Deployment reports failure, and does not roll back by itself.
conditions() { kubectl get deployment web -o 'jsonpath={range .status.conditions[*]}{.type}={.status} {.reason}: {.message}{"\n"}{end}' | sort; }
{ deployment web 2; echo '  progressDeadlineSeconds: 20'; } | show kubectl create -f -
sim settle
show kubectl set image deployment/web main=web:missing
sim settle
show conditions
show sim run 30s
show conditions
show kubectl rollout status deployment/web
show kubectl get deployment web
# The creation date would tie the recording to the day it was made.
kubectl describe deployment web | grep -v "^CreationTimestamp:"

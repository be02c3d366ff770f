# A DaemonSet replaces one pod at a time, and stops while the new one is not Ready.
daemonset logs | show kubectl create -f -
sim settle
show kubectl set image daemonset/logs main=logs:missing
sim settle
show kubectl get daemonset logs -o wide
show kubectl rollout status daemonset/logs --watch=false
show kubectl set image daemonset/logs main=logs:v2
sim settle
show kubectl get pods -o "$IMAGES"
show kubectl rollout status daemonset/logs
show kubectl rollout undo daemonset/logs --to-revision=1
sim settle
show kubectl get pods -o "$IMAGES"
show kubectl rollout history daemonset/logs
show kubectl get pod "$(first pods)" -o 'jsonpath={range .spec.tolerations[*]}{.key} {.effect} {.tolerationSeconds}{"\n"}{end}'
kubectl describe daemonset logs | sed '/^Events:/,$d'

# With maxSurge a node gets its new pod before it loses the old, and OnDelete leaves replacing to you.
daemonset logs | show kubectl create -f -
sim settle
show kubectl patch daemonset logs -p '{"spec":{"updateStrategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}'
show kubectl set image daemonset/logs main=logs:missing
sim settle
show kubectl get pods -o 'custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image'
show kubectl get daemonset logs
show kubectl set image daemonset/logs main=logs:v2
kubectl rollout status daemonset/logs | tail -1
sim settle
show kubectl get pods -o 'custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image'
show kubectl patch daemonset logs -p '{"spec":{"updateStrategy":{"type":"OnDelete"}}}'
show kubectl set image daemonset/logs main=logs:v3
sim settle
show kubectl delete pod "$(first pods)"
sim settle
show kubectl get pods -o 'custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image'
show kubectl rollout status daemonset/logs

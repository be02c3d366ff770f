# Parallel creates and deletes without waiting, but still updates one pod at a time.
{ statefulset par 4 par:unready; echo '  podManagementPolicy: Parallel'; } | show kubectl create -f -
sim settle
show kubectl get pods
show kubectl scale statefulset par --replicas=2
sim settle
show kubectl get pods
show kubectl set image statefulset/par main=par:missing
sim settle
show kubectl get pods -o "$IMAGES"
show kubectl rollout status statefulset/par --watch=false

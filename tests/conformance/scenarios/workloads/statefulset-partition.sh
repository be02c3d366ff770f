# A partition keeps the pods below it on the old revision, even when they are recreated.
statefulset db 3 | show kubectl create -f -
sim settle
show kubectl patch statefulset db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":2}}}}'
show kubectl set image statefulset/db main=db:v2
sim settle
show kubectl get pods -o "$IMAGES"
show kubectl rollout status statefulset/db
show kubectl delete pod db-0
sim settle
show kubectl get pods -o "$IMAGES"
show kubectl get statefulset db -o 'jsonpath=current={.status.currentReplicas} updated={.status.updatedReplicas}'
show kubectl patch statefulset db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}'
sim settle
show kubectl get pods -o "$IMAGES"
show kubectl rollout history statefulset/db
show kubectl rollout undo statefulset/db
sim settle
show kubectl get pods -o "$IMAGES"
show kubectl rollout history statefulset/db
show kubectl rollout pause statefulset/db
show kubectl patch statefulset db -p '{"spec":{"serviceName":"other"}}'
show kubectl get statefulset db -o wide

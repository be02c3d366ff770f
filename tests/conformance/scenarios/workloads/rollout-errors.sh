# Only Deployments, StatefulSets and DaemonSets have rollouts, and a paused Deployment cannot be rolled back.
rs bare 1 | show kubectl create -f -
deployment web 1 | show kubectl create -f -
sim settle
show kubectl rollout status rs/bare
show kubectl rollout history rs/bare
show kubectl rollout undo rs/bare
show kubectl rollout restart rs/bare
show kubectl set image deployment/web main=web:v2
sim settle
show kubectl rollout pause deployment/web
show kubectl rollout pause deployment/web
show kubectl rollout undo deployment/web
show kubectl rollout history deployment/web --revision=9

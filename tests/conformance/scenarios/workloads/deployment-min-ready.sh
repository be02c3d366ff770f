# A Ready pod is only Available after minReadySeconds, and a rollout waits for that.
{ deployment web 2; echo '  minReadySeconds: 20'; } | show kubectl create -f -
sim settle
show kubectl get deployment web
show sim run 25s
show kubectl get deployment web
show kubectl set image deployment/web main=web:v2
show sim run 10s
show kubectl get deployment web
show sim run 20s
show kubectl get deployment web
show sim run 22s
show kubectl get deployment web

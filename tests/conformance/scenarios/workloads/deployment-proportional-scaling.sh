# Scaling in the middle of a rollout shares the new pods between the ReplicaSets by their sizes.
sizes() { kubectl get rs --no-headers -o 'custom-columns=I:.spec.template.spec.containers[0].image,N:.spec.replicas' | sort; }
{ deployment web 10; echo '  strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}'; } | show kubectl create -f -
sim settle
show kubectl set image deployment/web main=web:missing
sim settle
show sizes
show kubectl scale deployment web --replicas=15
sim settle
show sizes
show kubectl scale deployment web --replicas=6
sim settle
show sizes
show kubectl get deployment web

# set env and set resources edit the template of the named objects, in every container unless -c
# picks some. Keys of a Secret or ConfigMap become references. A pod's own env cannot change.
deployment web 0 web:v1 '- {name: helper, image: "helper:v1"}' | kubectl create -f -
deployment api 0 | kubectl create -f -
pod solo app:v1 '' '' 'env: [{name: MODE, value: slow}, {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]' | kubectl create -f -
kubectl create secret generic login --from-literal=user=ann --from-literal=PASSWORD=open
kubectl create configmap settings --from-literal=COLOUR=red --from-literal=SIZE=2
sim settle
show kubectl set env deployment/web MODE=fast
show kubectl set env deployment web -c helper -e ROLE=side
show kubectl set env deployment/web -c main --from=secret/login --prefix=DB_
show kubectl set env deployment/web -c 'h*' --from=configmap/settings --keys=SIZE
show kubectl set env deployment/web --list
show kubectl set env deployment/web -c main --list --resolve
show kubectl get deployment web -o 'jsonpath={.spec.template.spec.containers[0].env}'
show kubectl set env deployment/web MODE=slow --overwrite=false
show kubectl set env deployments --all ZONE=a
show kubectl set env deployment/api DRY=yes --dry-run=client
show kubectl set env deployment/api DRY=yes --dry-run=client -o yaml | sed -n '1p; /^spec:/,/^status:/p'
show kubectl set env deployment/api --list
show kubectl set env pods --all --list
show kubectl set env pod/solo MODE=fast | cut -c1-400 | sed -n '1,2p; $p'
show kubectl set env deployment/web
show kubectl set env MODE=fast
show kubectl set env deployment/nope MODE=fast
show kubectl set env deployment/web -c nope MODE=fast
show kubectl set env deployment/web MODE
show kubectl set env deployment/web =fast
show kubectl set env MODE=fast deployment/web
show kubectl set env deployment/web --from=secret/nope
show kubectl set env deployment/web --keys=SIZE
show kubectl set env deployment/web --list -o yaml
show kubectl set env configmap/settings MODE=fast
show kubectl set resources deployment web -c helper --limits=cpu=200m,memory=64Mi
show kubectl set resources deployment web --requests=cpu=100m
show kubectl set resources deployment web --requests=cpu=100m
show kubectl get deployment web -o 'jsonpath={.spec.template.spec.containers[*].resources}'
show kubectl set resources deployment web
show kubectl set resources deployment web -c nope --limits=cpu=1
show kubectl set resources deployment web --limits=cpu
show kubectl set resources deployment web --limits=cpu=lots
show kubectl set resources deployment api --limits=ram=1Gi
show kubectl set resources deployment nope --limits=cpu=1
show kubectl set resources pod solo --limits=cpu=1 | cut -c1-400 | sed -n '1,2p; $p'

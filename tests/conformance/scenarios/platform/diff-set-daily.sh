# diff compares files with the live objects, so it shows drift from scale and set env only in fields
# that the file states. set env and set resources also preview and refuse slips.
changes() { kubectl diff "$@" | sed -E '/^(---|\+\+\+) /d; s|^diff .*/|diff |'; return "${PIPESTATUS[0]}"; }
deployment web 2 web:v1 '' 'env: [{name: MODE, value: slow}]' >web.yaml
printf 'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}, ports: [{port: 80}]}\n' >svc.yaml
kubectl apply -f web.yaml -f svc.yaml
sim settle
kubectl scale deployment web --replicas=3
show kubectl set env deploy web MODE=fast EXTRA=1
kubectl rollout status deployment/web >/dev/null; sim settle
sed -i 's/port: 80/port: 80, targetPort: 8080/' svc.yaml
show changes -f web.yaml -f svc.yaml
show kubectl apply -f web.yaml
kubectl rollout status deployment/web >/dev/null; sim settle
show changes -f web.yaml
show kubectl set env deploy/web --list
show kubectl diff deployment web
show changes -f svc.yaml -n nowhere
sed 's/app: web/app: site/' web.yaml >moved.yaml
show changes -f - <moved.yaml
show kubectl set env deploy/web MODE=other --overwrite=false
show kubectl set env deploy/web MODE
show kubectl set env web MODE=fast
show kubectl set env deploy/web -e A=1 -e B=x,y --dry-run=client
show kubectl set env deploy/web -c nope A=1
show kubectl set env svc/web A=1
kubectl create secret generic db --from-literal=db.password=example
show kubectl set env deploy/web --from=secret/db --prefix=MYSQL_
show kubectl set env deploy/web --list --resolve | sort
show kubectl describe deploy web | sed -n '/Environment:/,/Mounts:/p'
show kubectl set env deploy/web --from=configmap/db
printf 'ONE=1\n# a remark\nTWO=2\n' | show kubectl set env deploy/web -e - --dry-run=client -o 'jsonpath={.spec.template.spec.containers[0].env[*].name}'
show kubectl set resources deploy web --limits=memory=512MB
show kubectl set resources deploy web --limits=cpu:200m
show kubectl set resources deploy web
show kubectl set resources deploy web --limits=cpu=200m --limits=memory=512Mi --dry-run=server -o 'jsonpath={.spec.template.spec.containers[0].resources}'
show kubectl set resources deploy web --limits=cpu=0,memory=0 --requests=cpu=0,memory=0 -o 'jsonpath={.spec.template.spec.containers[0].resources}'
show kubectl create cronjob tick --image=work:v1 '--schedule=0 0 1 6 *'
show kubectl set env cronjob/tick TZ=UTC
show kubectl set env cronjob/tick --list
show kubectl events --for deploy/web --types=Warning
show kubectl events --sort-by=.lastTimestamp
show kubectl api-versions apps
show kubectl config set-context --current --namespace
show kubectl config set-context nope --current --namespace=shop

# The three patch types, replace, and the fields of a pod that cannot change.
containers='jsonpath={range .spec.template.spec.containers[*]}{.name}={.image} {end}'
rs web 1 | show kubectl create -f -
show kubectl patch rs web -p '{"spec":{"template":{"spec":{"containers":[{"name":"side","image":"side:v1"}]}}}}'
show kubectl get rs web -o "$containers"
show kubectl patch rs web -p '{"spec":{"template":{"spec":{"containers":[{"name":"main","$patch":"delete"}]}}}}'
show kubectl get rs web -o "$containers"
show kubectl patch rs web --type=merge -p '{"spec":{"template":{"spec":{"containers":[{"name":"only","image":"only:v1"}]}}}}'
show kubectl patch rs web --type=json -p '[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"only:v2"}]'
show kubectl get rs web -o "$containers"
show kubectl patch rs web --type=json -p '[{"op":"remove","path":"/spec/nope"}]'
show kubectl patch rs web -p 'spec: {replicas: 1}'
show kubectl patch rs web -p '{"spec":{"replica":2}}'
show kubectl patch rs web
show kubectl set image rs/web nope=x:v1
show kubectl set image rs/web '*=only:v3'
show kubectl set image rs/web '*=only:v3'
rs web 2 | show kubectl replace -f -
rs nope 2 | show kubectl replace -f -
rs web 3 | show kubectl apply -f -
rs web 3 | sed 's/app: web/app: other/' | show kubectl apply -f -
rs web 1 | show kubectl replace --force -f -
show kubectl annotate rs web note=one
show kubectl annotate rs web note=two
show kubectl annotate rs web note-
show kubectl label rs web nope-
show kubectl label rs web 'a=b c'
show kubectl run solo --image=web:v1
sim settle
show kubectl patch pod solo -p '{"spec":{"restartPolicy":"Never"}}' | cut -c1-120 | head -n 2
rs web 1 | show kubectl delete -f -
show kubectl delete pods -l app=none
show kubectl delete pod solo --now

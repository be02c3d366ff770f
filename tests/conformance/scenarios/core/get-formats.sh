# The output formats and filters of kubectl get, with flags in any position.
show kubectl run b --image=web:v2 --labels=app=shop,tier=front --port=80 --env=MODE=fast
show kubectl run a --image=web:v3 --labels=app=db
rs web 0 | show kubectl create -f -
rc old 0 | show kubectl apply -f -
sim settle
show kubectl get rs web -o yaml
show kubectl get rc old -o json
show kubectl -o name get pod/a rs/web
show kubectl get -oname po,rs
show kubectl get all
show kubectl get po a rs/web
show kubectl get po a nope b --no-headers
show kubectl get pods '--sort-by=.spec.containers[0].image'
show kubectl get pods --field-selector metadata.name!=a,status.phase=Running -o=name
show kubectl get pods --field-selector spec.nope=1
show kubectl get pods -o 'jsonpath={.items[*].metadata.name}{"\t"}{.items[-1:].metadata.labels}'
show kubectl get pods -o 'jsonpath={.items[?(@.metadata.labels.app=="db")]..image}'
show kubectl get nodes -o 'jsonpath={.items[0].metadata.labels.kubernetes\.io/os}'
show kubectl get pod a -o 'jsonpath={.spec.containers[3].name}' 2>&1 | cut -c1-110 | head -n 2
show kubectl get pod b -o 'jsonpath={.spec.containers[0].env} {.spec.dnsPolicy} {.spec.serviceAccountName} {.status.qosClass}'
show kubectl get pods -l app=none -o yaml
show kubectl get pods -o bad
show kubectl get pod a -A
show kubectl get pod a -l app=db
show kubectl get
show kubectl get namespaces
show kubectl get configmaps
show kubectl get pods -z
show kubectl gte pods

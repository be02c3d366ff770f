# A budget takes minAvailable or maxUnavailable, as a count or a percentage of at most 100. kubectl
# checks its flags before the server checks the object. Every field of the spec may change.
pdb() { note "$1"; printf 'apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: bad}\nspec: {%s}\n' "$1" | show kubectl create -f -; }
show kubectl get pdb
show kubectl create pdb
show kubectl create pdb web --min-available=1
show kubectl create pdb web --selector=app=web
show kubectl create pdb web --selector=app=web --min-available=1 --max-unavailable=1
show kubectl create pdb web --selector=app=web --min-available=half
show kubectl create pdb web --selector=app=web --max-unavailable=-1
show kubectl create pdb web --selector=app=web --min-available=150%
show kubectl create pdb web '--selector=app!=web' --min-available=1
show kubectl create pdb web --selector=app=web --min-available=2 --dry-run=client -o yaml
show kubectl create poddisruptionbudget web '--selector=app in (web,db),tier=front' --max-unavailable=25% --dry-run=client -o yaml
pdb 'minAvailable: 1, maxUnavailable: 1'
pdb 'maxUnavailable: 101%'
pdb 'minAvailable: -1'
pdb 'maxUnavailable: -1'
pdb 'minAvailable: "2"'
pdb 'minAvailable: 1, unhealthyPodEvictionPolicy: Sometimes'
pdb 'minAvailable: 1, selector: {app: web}'
pdb 'minAvailable: 1, selector: {matchExpressions: [{key: app, operator: In}]}'
show kubectl create pdb web --selector=app=web --min-available=1
sim settle
show kubectl get pdb web -o 'jsonpath={.metadata.generation} {.spec}'
show kubectl patch pdb web -p '{"spec":{"maxUnavailable":1}}'
show kubectl patch pdb web -p '{"spec":{"minAvailable":null,"maxUnavailable":1,"selector":{"matchLabels":{"tier":"db"}}}}'
sim settle
show kubectl get pdb web -o 'jsonpath={.metadata.generation} {.status.observedGeneration} {.spec}'
show kubectl delete pdb web

# A budget's percentages are of the replicas that the pods' controllers ask for, rounded up. Only an
# integer minAvailable counts the pods themselves, so only that form works for bare pods. An empty
# selector selects every pod of the namespace, and a missing one selects none.
pdb() { printf 'apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: %s}\nspec: {%s}\n' "$1" "$2" | kubectl create -f -; }
budget_events() { kubectl get events --field-selector involvedObject.kind=PodDisruptionBudget -o 'jsonpath={range .items[*]}{.involvedObject.name} {.type} {.reason} {.message}{"\n"}{end}' | sort -u; }
budgets() { kubectl get pdb -o 'custom-columns=NAME:.metadata.name,EXPECTED:.status.expectedPods,HEALTHY:.status.currentHealthy,DESIRED:.status.desiredHealthy,ALLOWED:.status.disruptionsAllowed,STATUS:.status.conditions[0].status,REASON:.status.conditions[0].reason,MESSAGE:.status.conditions[0].message'; }
web='selector: {matchLabels: {app: web}}' bare='selector: {matchLabels: {app: bare}}'
deployment web 7 | kubectl create -f -
kubectl run one --image=app:v1 --labels=app=bare
kubectl run two --image=app:v1 --labels=app=bare
sim settle
pdb min-half "minAvailable: 50%, $web"
pdb min-all "minAvailable: 100%, $web"
pdb min-nine "minAvailable: 9, $web"
pdb max-third "maxUnavailable: 30%, $web"
pdb max-two "maxUnavailable: 2, $web"
pdb max-zero "maxUnavailable: 0, $web"
pdb max-nine "maxUnavailable: 9, $web"
pdb neither "$web"
pdb bare-min "minAvailable: 1, $bare"
pdb bare-half "minAvailable: 50%, $bare"
pdb bare-max "maxUnavailable: 1, $bare"
pdb mixed-max 'maxUnavailable: 1, selector: {matchExpressions: [{key: app, operator: In, values: [web, bare]}]}'
pdb nothing-min 'minAvailable: 1, selector: {matchLabels: {app: nope}}'
pdb nothing-max 'maxUnavailable: 1, selector: {matchLabels: {app: nope}}'
pdb selector-empty 'minAvailable: 1, selector: {}'
pdb selector-missing 'minAvailable: 1'
sim settle
show kubectl get pdb
show budgets
show budget_events
show kubectl get pdb min-half -o yaml
show kubectl get pdb nothing-min -o 'jsonpath={.status}'
show kubectl get pdb max-two -o wide
show kubectl describe pdb min-half
show kubectl describe pdb max-two
show kubectl describe pdb mixed-max selector-empty selector-missing neither --show-events=false
note "a budget that has its pods to itself follows the Deployment's scale"
kubectl delete pdb --field-selector metadata.name!=min-half >/dev/null
sim settle
kubectl scale deployment web --replicas=3
sim settle
show budgets

# One class at most is the global default, which new pods without a class get. Names that start with
# system- and values above a billion are reserved, and the two system classes cannot be deleted. A
# pod may state a priority or a preemption policy only if its class says the same.
columns='custom-columns=NAME:.metadata.name,CLASS:.spec.priorityClassName,PRIORITY:.spec.priority,POLICY:.spec.preemptionPolicy'
start() { note "$2"; pod "$1" app:v1 '' "$2" | show kubectl create -f -; }
show kubectl create priorityclass plain --dry-run=client -o yaml
show kubectl create priorityclass usual --value=100 --global-default --description=Everyday --preemption-policy=Never --dry-run=client -o yaml
show kubectl run before --image=app:v1
show kubectl create priorityclass usual --value=100 --global-default '--description=For everyday pods.'
show kubectl create priorityclass second --value=50 --global-default
show kubectl create priorityclass system-mine --value=5
show kubectl create priorityclass huge --value=1000000001
show kubectl create priorityclass top --value=1000000000
show kubectl create priorityclass spare --value=-10
show kubectl create priorityclass odd --value=1 --preemption-policy=Sometimes
printf 'apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: blank}\n' | show kubectl create -f -
show kubectl patch pc top -p '{"globalDefault":true}'
show kubectl patch pc top -p '{"preemptionPolicy":"Never"}'
show kubectl patch pc top -p '{"description":"First in line."}'
show kubectl get pc -o wide
show kubectl get pc blank -o yaml
show kubectl describe pc usual
show kubectl describe pc system-node-critical system-cluster-critical
show kubectl delete pc system-node-critical
show kubectl run after --image=app:v1
start differs 'priority: 7'
start agrees 'priority: 100'
start polite 'preemptionPolicy: Never'
start critical 'priorityClassName: system-cluster-critical'
start low 'priorityClassName: spare'
show kubectl describe pod low | grep '^Priority'
note "pods keep the priority of a deleted class"
show kubectl delete pc usual spare
sim settle
show kubectl run last --image=app:v1
show kubectl get pods -o "$columns"

# A StatefulSet with one pod for each node and a budget of one survives the first drain and blocks
# the second, until the first node is back. A drain also stops at daemons, bare pods and emptyDirs.
statefulset zk 3 zk:v1 'affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{key: app, operator: In, values: [zk]}]}}]}}' >zk.yaml
kubectl cordon node-2 node-3
kubectl apply -f zk.yaml
sim settle
printf 'apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: zk-pdb}\nspec: {maxUnavailable: 1, selector: {matchLabels: {app: zk}}}\n' >pdb.yaml
show kubectl apply -f - <pdb.yaml
sed -i s/v1beta1/v1/ pdb.yaml
show kubectl apply -f - <pdb.yaml
sim settle
show kubectl get pdb
kubectl uncordon node-2; sim run 12s; sim settle
kubectl uncordon node-3; sim run 12s; sim settle
show kubectl get pods -o "$NODES"
show kubectl get pdb zk-pdb -o yaml
show kubectl drain node-1 --dry-run=client
show kubectl drain node-1 --dry-run=server
show kubectl drain node-1 --ignore-daemonsets --force --delete-emptydir-data
sim settle
show kubectl get pods
show kubectl get pod zk-0 -o 'jsonpath={.status.conditions[0].message}'
show kubectl describe pdb zk-pdb
show kubectl drain node-2 --ignore-daemonsets --timeout=3s
show kubectl drain node-2 --dry-run=server --timeout=3s
show kubectl uncordon node-1
show kubectl wait pod/zk-0 --for=condition=Ready --timeout=60s
sim settle
show kubectl drain node-2 --ignore-daemonsets --grace-period=5
sim settle
show kubectl get pods -o "$NODES"
daemonset agent agent:v1 'nodeSelector: {kubernetes.io/hostname: node-3}' | kubectl create -f -
pod scratch app:v1 '' 'volumes: [{name: tmp, emptyDir: {}}]' | sed 's/^  containers:/  nodeName: node-3\n&/' | kubectl create -f -
sim settle
show kubectl drain node-3 --ignore-daemonsets
show kubectl drain node-3 --ignore-daemonsets --delete-emptydir-data
show kubectl drain node-3 --force --delete-emptydir-data
show kubectl drain node-3 --delete-local-data
show kubectl patch pdb zk-pdb -p '{"spec":{"minAvailable":1}}'
show kubectl patch pdb zk-pdb -p '{"spec":{"maxUnavailable":"100%"}}'
sim settle
show kubectl get pdb -o wide
show kubectl drain node-3 --force --ignore-daemonsets --delete-emptydir-data | sort

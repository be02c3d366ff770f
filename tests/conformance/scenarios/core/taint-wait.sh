# Taints keep pods away and NoExecute evicts them. The scheduler says why each node was refused.
why='jsonpath={.status.conditions[0].message}'
show kubectl taint node node-1 dedicated=db:NoSchedule
show kubectl taint node node-1 dedicated=web:NoSchedule
show kubectl taint node node-1 dedicated=web:NoSchedule --overwrite
show kubectl taint node node-1 nope-
show kubectl taint node node-1 a=b:Never
show kubectl cordon node-2
show kubectl create -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: picky}
spec:
  nodeSelector: {disk: ssd}
  containers: [{name: main, image: "web:v1"}]
EOF
show kubectl create -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: huge}
spec:
  containers: [{name: main, image: "web:v1", resources: {limits: {cpu: 5, memory: 9Gi}}}]
EOF
sim settle
show kubectl get pod picky -o "$why"
show kubectl get pod huge -o "$why"
show kubectl wait pod/picky --for=condition=Ready --timeout=2s
show kubectl label node node-3 disk=ssd
show kubectl wait pod/picky --for=condition=Ready --timeout=30s
show kubectl wait pod/nope --for=condition=Ready
show kubectl wait pods -l app=none --for=condition=Ready
show kubectl taint node node-3 broken:NoExecute
sim settle
show kubectl wait pod/picky --for=delete
show kubectl get pods

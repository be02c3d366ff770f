# top shows what Running pods and their nodes use, by name or sorted by cpu or memory. A node's
# percentages are of what it can allocate.
kubectl create namespace shop
pod api app:v1 '' 'nodeName: node-1' 'resources: {limits: {cpu: 250m}}' | kubectl create -f -
pod web app:v1 '' 'nodeName: node-2' | sed '$a\  - {name: helper, image: "helper:v1"}' | kubectl create -f -
pod waiting app:missing '' 'nodeName: node-1' | kubectl create -f -
pod till app:v1 '' 'nodeName: node-2' | kubectl create -n shop -f -
kubectl expose pod api --port=80
kubectl expose pod web --port=80
sim load api 100
sim load web 120
sim run 20s
show kubectl top pods
show kubectl top pod web
show kubectl top pods -A
show kubectl top pod --containers
show kubectl top pods --sort-by=cpu
show kubectl top pods --sort-by=memory --no-headers
show kubectl top pods --sum
show kubectl top po -l app=api
show kubectl top nodes
show kubectl top node node-2
show kubectl top no --sort-by=cpu --no-headers
show kubectl top nodes -l kubernetes.io/hostname=node-1
show kubectl top pods -n kube-public
show kubectl top pods -l app=nope
show kubectl top pods --sort-by=name
show kubectl top pod api web
show kubectl top pod api -l app=api
show kubectl top node node-1 node-2
show kubectl top pods -o wide
show kubectl top deployments

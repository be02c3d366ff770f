# What kubectl describe prints for a pod that waits, a Service, a ConfigMap, a quota and a namespace.
show kubectl create -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: waiting, labels: {app: web}, annotations: {note: hello}}
spec:
  nodeSelector: {disk: tape}
  automountServiceAccountToken: false
  volumes: [{name: scratch, emptyDir: {}}]
  containers:
  - name: main
    image: web:v1
    command: [serve, --fast]
    ports: [{containerPort: 80, name: http}]
    env: [{name: MODE, value: fast}]
    resources: {requests: {cpu: 0.5}, limits: {memory: 64Mi}}
    readinessProbe: {httpGet: {path: /ok, port: 80}}
    volumeMounts: [{name: scratch, mountPath: /tmp}]
EOF
show kubectl expose pod waiting --name=web --type=NodePort
show kubectl create configmap settings --from-literal=a=1 --from-literal=b=two
show kubectl create namespace team
show kubectl create quota small -n team --hard=pods=2,requests.cpu=1,limits.memory=1Gi
sim settle
show kubectl describe pod waiting
kubectl describe service web | grep -v NodePort:
show kubectl describe configmap/settings
show kubectl describe quota -n team
show kubectl describe namespace team
show kubectl get quota -n team
show kubectl run bare -n team --image=web:v1
show kubectl describe rs

# describe lays out an Ingress with its backends' endpoints, a NetworkPolicy as what it allows, and
# a Role as a table of resources. All are listed across namespaces, and go with their namespace.
object() { printf 'apiVersion: %s.k8s.io/v1\nkind: %s\nmetadata: {name: %s, labels: {team: shop}}\n%s\n' "$@" | show kubectl apply -n shop -f -; }
to() { echo "{path: $1, pathType: Prefix, backend: {service: {name: $2, port: {$3}}}}"; }
described() { kubectl describe -n shop "$@" | sed '/^Created on:/d'; }
kubectl create namespace shop
sim settle
kubectl create deployment web --image=web:v1 -n shop
kubectl expose deployment web --port=80 --target-port=8080 -n shop
sim settle
object networking Ingress fanout "spec: {ingressClassName: nginx, tls: [{hosts: [shop.example], secretName: cert}], rules: [{host: shop.example, http: {paths: [$(to / web 'number: 80'), $(to /api api 'name: http'), $(to /old web 'number: 81')]}}]}"
object networking Ingress fallback 'spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}'
show kubectl annotate ingress fanout -n shop nginx.ingress.kubernetes.io/rewrite-target=/
show described ingress
show kubectl get ing -A --show-labels
printf 'apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: old, annotations: {kubernetes.io/ingress.class: nginx}}\nspec: {rules: [{host: old.example}]}\n' >old.yaml
show kubectl apply -f - <old.yaml
sed -i 's|networking.k8s.io/v1|extensions/v1beta1|' old.yaml
show kubectl apply -f - <old.yaml
object networking NetworkPolicy deny-all 'spec: {podSelector: {}, policyTypes: [Ingress, Egress]}'
object networking NetworkPolicy allow-all 'spec: {podSelector: {}, ingress: [{}]}'
object networking NetworkPolicy db 'spec: {podSelector: {matchLabels: {role: db}}, ingress: [{from: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.0/28]}}, {namespaceSelector: {matchLabels: {project: shop}}, podSelector: {matchLabels: {role: web}}}], ports: [{port: 6379}]}], egress: [{ports: [{port: 53, protocol: UDP}, {port: 32000, endPort: 32768}]}]}'
show described netpol
object rbac.authorization Role developer 'rules: [{apiGroups: [""], resources: [pods, pods/log], verbs: [get, list]}, {apiGroups: [apps], resources: [deployments], verbs: ["*"]}, {apiGroups: [""], resources: [configmaps], resourceNames: [settings], verbs: [update]}]'
object rbac.authorization RoleBinding developers 'roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: developer}
subjects: [{kind: User, name: jane}, {kind: ServiceAccount, name: robot, namespace: shop}]'
object rbac.authorization ClusterRole node-reader 'rules: [{apiGroups: [""], resources: [nodes], verbs: [get, list]}, {nonResourceURLs: [/healthz], verbs: [get]}]'
object rbac.authorization ClusterRoleBinding node-readers 'roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: node-reader}
subjects: [{kind: Group, name: staff}]'
show described role developer
show described rolebinding developers
show described clusterrole node-reader
show described clusterrolebinding node-readers
show kubectl get role,rolebinding,netpol,ing -A -l team=shop
show kubectl delete netpol --all -n shop
show kubectl delete namespace shop
show kubectl get role,rolebinding,ing,clusterrole,clusterrolebinding -A -l team=shop -o name
show kubectl delete clusterrole,clusterrolebinding -l team=shop -n default

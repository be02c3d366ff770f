# Roles and bindings are stored, defaulted and validated. Their names may hold colons. A rule needs
# verbs, groups and resources, and a binding's roleRef cannot change, nor need it exist.
object() { printf 'apiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata: {name: "%s"}\n%s\n%s\n' "$1" "$2" "${3:-}" "${4:-}"; }
refused() { note "$*" && object "$1" bad "${@:2}" | show kubectl create -f - --dry-run=server; }
rules='rules: [{apiGroups: [""], resources: [pods], verbs: [get, watch, list]}]'
subjects='subjects: [{kind: User, name: jane}, {kind: Group, name: staff}, {kind: ServiceAccount, name: robot, namespace: default}, {kind: User, name: joe}]'
object Role pod-reader "$rules" | show kubectl apply -f -
object Role empty | show kubectl apply -f -
object ClusterRole example:reader "$rules" | show kubectl apply -f -
object RoleBinding read-pods 'roleRef: {kind: Role, name: pod-reader}' "$subjects" | show kubectl apply -f -
object RoleBinding dangling 'roleRef: {kind: ClusterRole, name: nope}' 'subjects: [{kind: ServiceAccount, name: robot}]' | show kubectl apply -f -
object ClusterRoleBinding example:readers 'roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "example:reader"}' "$subjects" | show kubectl apply -f -
object Role pod-reader "$rules" | show kubectl apply -f -
show kubectl get roles
show kubectl get role pod-reader -o wide
show kubectl get rolebindings
show kubectl get rolebindings -o wide
show kubectl get clusterrole example:reader
show kubectl get clusterrolebinding example:readers
show kubectl get clusterrolebinding example:readers -o wide
show kubectl get roles -o 'jsonpath={range .items[*]}{.metadata.name} [{.metadata.generation}] {.rules}{"\n"}{end}'
show kubectl get rolebindings -o 'jsonpath={range .items[*]}{.roleRef} {.subjects}{"\n"}{end}'
object RoleBinding read-pods 'roleRef: {kind: Role, name: empty}' "$subjects" | show kubectl apply -f -
show kubectl patch clusterrolebinding example:readers -p '{"roleRef":{"name":"view"}}'
refused Role 'rules: [{apiGroups: [""], resources: [pods]}]'
refused Role 'rules: [{verbs: [get]}]'
refused Role 'rules: [{nonResourceURLs: [/healthz], verbs: [get]}]'
refused ClusterRole 'rules: [{nonResourceURLs: [/healthz], verbs: [get]}]'
refused Role 'rules: [{apiGroups: [nope], resources: [gadgets], verbs: [fly]}]'
refused Role "spec: {$rules}"
refused RoleBinding "$subjects"
refused RoleBinding 'roleRef: {kind: Role, name: empty}' 'subjects: [{kind: user, name: jane}, {kind: User}]'
refused RoleBinding 'roleRef: {kind: Role, name: empty}' 'subjects: [{kind: ServiceAccount, name: robot, apiGroup: rbac.authorization.k8s.io}]'
refused ClusterRoleBinding 'roleRef: {kind: Role, name: empty}' 'subjects: [{kind: ServiceAccount, name: robot}]'
object Role a/b "$rules" | show kubectl create -f -
show kubectl delete role/pod-reader rolebinding/read-pods clusterrole/example:reader clusterrolebinding/example:readers
show kubectl get clusterrole example:reader

# events lists a namespace's events, oldest first, or those of one object or type. diff exits 2 on
# an invalid object. The current context holds the namespace that commands use by default.
ages() { sed -E 's/(^| )[0-9][0-9ms]* /\1AGE /'; }
context=$(kubectl config current-context)
masked() { sed -E "s/\\b($context|$cluster|$user)\\b/NAME/g"; }
cluster=$(kubectl config view --minify -o 'jsonpath={.clusters[0].name}')
user=$(kubectl config view --minify -o 'jsonpath={.users[0].name}')
kubectl create namespace shop
show kubectl events -n shop
rs web 1 web:v1 'nodeName: node-1' | kubectl create -n shop -f -
sim settle
show kubectl events -n shop --for rs/web | ages
show kubectl events -A --for replicaset/web | ages
show kubectl events -n shop --for rs/web --types=normal,Warning --no-headers | ages
show kubectl events -n shop --for rs/web -o 'jsonpath={.kind} {.items[*].reason}'
show kubectl events -A --types=Warning --for rs/web
show kubectl events -n shop --for pod/nope
show kubectl events --for web
show kubectl events --for gadget/web
show kubectl events --types=Error
deployment web -1 | show kubectl diff -f -
deployment web 1 web:v1 'colour: red' | show kubectl diff -f - | grep -vE '^(diff|---|\+|@@)'
show kubectl diff
show kubectl diff -f nope.yaml
show kubectl config current-context | masked
show kubectl config get-contexts | masked
show kubectl config view --minify -o 'jsonpath={..namespace}'
show kubectl config set-context --current --namespace=shop | masked
show kubectl config view --minify -o 'jsonpath={..namespace}'
show kubectl config get-contexts | masked
show kubectl config get-contexts -o name | masked
show kubectl get rs
show kubectl get rs -n default
show kubectl config set-context --current --namespace=nowhere | masked
show kubectl get pods
show kubectl create configmap settings
show kubectl config set-context --current --namespace= | masked
show kubectl get pods
show kubectl config use-context "$context" | masked
show kubectl config use-context nope
show kubectl config get-contexts nope
show kubectl config set-context --namespace=shop | grep -E '^(\$|! error|\[)'
show kubectl api-versions | grep -E '^(\$|v1$|(apps|autoscaling|batch|policy|networking|rbac|scheduling|storage)[./])'
